# SPDX-License-Identifier: MPL-2.0

# An installable library that passes a back end on to its users.

cmake_minimum_required(VERSION 3.25...4.4)
project(middle LANGUAGES CXX)

find_package(alpaka REQUIRED)
add_library(middle INTERFACE)
target_link_libraries(middle INTERFACE alpaka::omp)

install(TARGETS middle EXPORT middleTargets)
install(EXPORT middleTargets NAMESPACE middle:: DESTINATION share/cmake/middle)
install(FILES middleConfig.cmake DESTINATION share/cmake/middle)
