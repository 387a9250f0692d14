# SPDX-License-Identifier: MPL-2.0

if(NOT cuda IN_LIST alpaka_FLAVOURS)
    return()
endif()

find_package(CUDAToolkit QUIET)
if(NOT TARGET CUDA::cublas)
    alpaka_add_skipped_test(cublas-cuda "this CUDA Toolkit has no cuBLAS" cuda example)
    return()
endif()

alpaka_add_checked_program(cublas SOURCES cublas.cu FLAVOURS cuda LABELS example TARGETS target)
target_link_libraries(${target} PRIVATE CUDA::cublas)
add_dependencies(examples ${target})
