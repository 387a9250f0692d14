# SPDX-License-Identifier: MPL-2.0

# Gets alpaka in the given WAY. Builds Squares.cpp for the options, and once more for each of BACKENDS.

cmake_minimum_required(VERSION 3.25...4.4)
project(consumer LANGUAGES CXX)

# As projects written for alpaka 1.x do.
set(CMAKE_CXX_STANDARD 17)
set(alpaka_CXX_STANDARD 17)

# Must not bring in alpaka's tests.
include(CTest)

if(WAY STREQUAL "find_package")
    find_package(alpaka 1.2.0 REQUIRED)
    find_package(alpaka REQUIRED COMPONENTS ${COMPONENTS})
elseif(WAY STREQUAL "add_subdirectory")
    add_subdirectory(../../.. alpaka)
elseif(WAY STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(alpaka GIT_REPOSITORY "${URL}" GIT_TAG main)
    FetchContent_MakeAvailable(alpaka)
elseif(WAY STREQUAL "middle")
    find_package(middle REQUIRED)
    add_executable(squares-middle Squares.cpp)
    target_link_libraries(squares-middle PRIVATE middle::middle)
    return()
endif()

if(NOT _alpaka_FOUND OR NOT alpaka_VERSION VERSION_GREATER_EQUAL 2.1)
    message(FATAL_ERROR "_alpaka_FOUND is \"${_alpaka_FOUND}\" and alpaka_VERSION is \"${alpaka_VERSION}\"")
endif()

alpaka_add_executable(squares-options Squares.cpp)
target_link_libraries(squares-options PRIVATE alpaka::alpaka)
if(OUTPUT_NAME)
    set_property(TARGET squares-options PROPERTY OUTPUT_NAME ${OUTPUT_NAME})
endif()

separate_arguments(BACKENDS)
foreach(backend IN LISTS BACKENDS)
    add_executable(squares-${backend} Squares.cpp)
    target_link_libraries(squares-${backend} PRIVATE alpaka::${backend})
endforeach()

if(HOST_ONLY)
    target_sources(squares-${HOST_ONLY} PRIVATE HostOnly.cpp)
    set_property(SOURCE HostOnly.cpp PROPERTY COMPILE_DEFINITIONS ALPAKA_HOST_ONLY)
endif()

if(WITH_MPI)
    file(CONFIGURE OUTPUT Ranks.cpp CONTENT [[
        #include <alpaka/mpi/Communicator.hpp>
        int main() { return alpaka::mpi::Communicator{}.rank(); }
    ]])
    add_executable(ranks "${CMAKE_CURRENT_BINARY_DIR}/Ranks.cpp")
    target_link_libraries(ranks PRIVATE alpaka::mpi)
endif()

if(WITH_RTC)
    add_executable(scale Scale.cpp)
    target_link_libraries(scale PRIVATE alpaka::${WITH_RTC} alpaka::rtc)
    target_compile_definitions(scale PRIVATE ALPAKA_HOST_ONLY)
endif()

if(TWICE)
    add_executable(twice Twice.cpp)
    target_link_libraries(twice PRIVATE alpaka::${TWICE} alpaka::serial)
    alpaka_compile_twice(twice Twice.cpp ${ALSO_TWICE})
endif()
