// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Lets clang-tidy read a program as alpaka-cc sees it, but unrewritten: clang's CUDA mode parses the launches, and
//! everything else is host code.

#undef __CUDA__
#define __global__ __attribute__((global))
#define __host__
#define __device__
#define __shared__
#define __constant__
#define __managed__
#define __ALPAKA_CC__
#define ALPAKA_DETAIL_DIALECT_SOURCE

#include <cxxabi.h>

#include <exception>
#include <new>

#pragma clang force_cuda_host_device begin

#include <cuda_runtime.h>

extern "C" int __cudaPushCallConfiguration(dim3 blocks, dim3 threads, size_t bytes = 0, void* stream = nullptr);
