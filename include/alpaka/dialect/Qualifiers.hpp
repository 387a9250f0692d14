// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! CUDA's qualifiers. To a plain C++ compiler most mean nothing, and the rewriter of text has those that it must see
//! defined as themselves.

// clang may compile a file in its own CUDA or HIP mode: for alpaka-cc, or for a GPU without the vendor's headers.
#if defined(__CUDA__) && defined(__ALPAKA_CC__)
#    define ALPAKA_DETAIL_DIALECT_LOWERED 1
#else
#    define ALPAKA_DETAIL_DIALECT_LOWERED 0
#endif
#if (defined(__CUDA__) || defined(__HIP__)) && !defined(__ALPAKA_CC__)
#    define ALPAKA_DETAIL_DIALECT_ON_GPU 1
#else
#    define ALPAKA_DETAIL_DIALECT_ON_GPU 0
#endif

#if ALPAKA_DETAIL_DIALECT_LOWERED || ALPAKA_DETAIL_DIALECT_ON_GPU
#    define __host__ __attribute__((host))
#    define __device__ __attribute__((device))
#    define __global__ __attribute__((global))
#    define __shared__ __attribute__((shared))
#    define __constant__ __attribute__((constant))
#    if ALPAKA_DETAIL_DIALECT_LOWERED
// Both sides use the one definition of each device variable.
#        define __managed__ __device__
#        define __grid_constant__
#        define __launch_bounds__(...)
#    elif defined(__HIP__)
#        define __managed__ __attribute__((managed))
#        define __grid_constant__
#        define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#    else
#        define __managed__ _Pragma("GCC error \"alpaka: clang has no __managed__ for CUDA\"")
#        if __has_attribute(grid_constant)
#            define __grid_constant__ __attribute__((grid_constant))
#        else
#            define __grid_constant__
#        endif
#        define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#    endif
#else
#    ifndef __global__
#        define __host__
#        define __device__
#        define __global__
#        define __constant__
#        define __managed__
// A block stays on one system thread, which runs no other block meanwhile.
#        define __shared__ thread_local
#    endif
#    define __grid_constant__
#    define __launch_bounds__(...)
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline
#define CUDARTAPI
#define CUDART_CB

#define ALPAKA_DETAIL_QUOTE(...) #__VA_ARGS__
#define ALPAKA_DETAIL_ERROR(text) _Pragma(ALPAKA_DETAIL_QUOTE(GCC error #text))

//! The body of a macro that stands in for a name which we lack: using the name is an error that gives its `feature`.
// clang-format off
#define ALPAKA_DETAIL_UNSUPPORTED(feature) ALPAKA_DETAIL_ERROR(alpaka-cc does not support feature)
// clang-format on
