// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The plumbing of the hand-written CUDA versions.

#include <cuda_runtime.h>

#include <cstddef>
#include <memory>
#include <stdexcept>

namespace twin
{
    inline constexpr char const* name = "CUDA";

    inline void check(cudaError_t status)
    {
        if(status != cudaSuccess)
            throw std::runtime_error{cudaGetErrorString(status)};
    }

    inline cudaStream_t stream()
    {
        static cudaStream_t made = nullptr;
        if(made == nullptr)
            check(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking));
        return made;
    }

    inline void finish()
    {
        check(cudaGetLastError());
        check(cudaStreamSynchronize(stream()));
    }

    template<typename T>
    std::shared_ptr<T> allocate(std::size_t count)
    {
        T* memory = nullptr;
        check(cudaMalloc(&memory, count * sizeof(T)));
        return {memory, cudaFree};
    }

    inline unsigned blocksFor(int count, int perBlock)
    {
        return static_cast<unsigned>((count + perBlock - 1) / perBlock);
    }

    __device__ inline int threadInGrid()
    {
        return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    }
}
