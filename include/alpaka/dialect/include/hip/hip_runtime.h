// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "hip_runtime_api.h"
#include "hip_vector_types.h"

#include <alpaka/dialect/Language.hpp>

#ifndef __HIPCC__
#    define __HIPCC__ 1
#endif

#if ALPAKA_DETAIL_DIALECT_LOWERED && defined(__CUDA_ARCH__)
#    define __HIP_DEVICE_COMPILE__ 1
#endif

#define HIP_DYNAMIC_SHARED(T, name) extern __shared__ T name[];

// clang-format off
#define hipLaunchKernelGGL(kernel, blocks, threads, sharedBytes, stream, ...) \
    kernel<<<(blocks), (threads), (sharedBytes), (stream)>>>(__VA_ARGS__)
// clang-format on

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
