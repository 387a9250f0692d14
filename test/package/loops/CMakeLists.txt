# SPDX-License-Identifier: MPL-2.0

cmake_minimum_required(VERSION 3.25)
project(loops LANGUAGES CXX)

find_package(alpaka REQUIRED)
add_executable(reverse Reverse.cpp)
target_link_libraries(reverse PRIVATE alpaka::threads)
