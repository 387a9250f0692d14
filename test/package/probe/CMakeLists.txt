# SPDX-License-Identifier: MPL-2.0

# Only ever configured: asks for a VERSION and for COMPONENTS, gives FIND to alpaka_find_backend, and links the targets
# in LINK.

cmake_minimum_required(VERSION 3.25...4.4)
project(probe LANGUAGES CXX)

# Stands for a machine with no GPU compiler.
if(HIDE_PROGRAMS)
    set(CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_BINARY_DIR}")
    set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM ONLY)
    unset(CMAKE_CUDA_COMPILER CACHE)
    unset(CMAKE_HIP_PLATFORM CACHE)
    unset(ENV{CUDACXX})
    unset(ENV{HIPCXX})
endif()

if(HIDE_LIBRARIES)
    set(CMAKE_FIND_ROOT_PATH "${CMAKE_CURRENT_BINARY_DIR}")
    set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
endif()

find_package(alpaka ${VERSION} REQUIRED COMPONENTS ${COMPONENTS} OPTIONAL_COMPONENTS ${OPTIONAL_COMPONENTS})
message(STATUS "alpaka_cuda_FOUND: ${alpaka_cuda_FOUND}")

if(FIND)
    separate_arguments(FIND)
    alpaka_find_backend(${FIND})
endif()

separate_arguments(LINK)
add_executable(probe ../consumer/Squares.cpp)
target_link_libraries(probe PRIVATE ${LINK})
