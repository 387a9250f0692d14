# SPDX-License-Identifier: MPL-2.0

# Leaves every option at its default or, with CHANGE_ALL, changes all that a CPU build can see.

cmake_minimum_required(VERSION 3.25...4.4)
project(options LANGUAGES CXX)

if(CHANGE_ALL)
    foreach(name
            ACC_CPU_B_SEQ_T_SEQ_ENABLE ACC_CPU_B_SEQ_T_THREADS_ENABLE ACC_CPU_B_OMP2_T_SEQ_ENABLE
            ACC_CPU_B_SEQ_T_OMP2_ENABLE ACC_GPU_CUDA_ONLY_MODE ACC_GPU_HIP_ONLY_MODE DISABLE_VENDOR_RNG FAST_MATH)
        set(alpaka_${name} ON)
    endforeach()
    set(alpaka_ASSERT_ACC_ENABLE OFF)
    set(alpaka_BLOCK_SHARED_DYN_MEMBER_ALLOC_KIB 100)
    set(alpaka_CXX_STANDARD 23)
    set(alpaka_DEBUG 2)
endif()

find_package(alpaka REQUIRED)
alpaka_add_library(options STATIC Options.cpp)
target_link_libraries(options PRIVATE alpaka::alpaka)
target_compile_definitions(
    options PRIVATE EXPECT_CHANGED=$<BOOL:${CHANGE_ALL}> EXPECT_MDSPAN=$<BOOL:${alpaka_USE_MDSPAN}>)
