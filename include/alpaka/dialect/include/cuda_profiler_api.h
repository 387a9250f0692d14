// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/RuntimeApi.hpp>

// As in CUDA when no profiler is attached, they succeed.

inline cudaError_t cudaProfilerStart()
{
    return cudaSuccess;
}

inline cudaError_t cudaProfilerStop()
{
    return cudaSuccess;
}
