// SPDX-License-Identifier: MPL-2.0

// A bitonic sort: within blocks in shared memory, between them by launches.

#include "support.h"

#include <algorithm>

constexpr unsigned perBlock = 256;

__device__ inline void order(unsigned* keys, unsigned pair, unsigned offset, unsigned size, unsigned stride)
{
    unsigned const low = 2 * pair - (pair & (stride - 1)), a = keys[low], b = keys[low + stride];
    bool const ascends = ((offset + low) & size) == 0;
    keys[low] = ascends ? umin(a, b) : umax(a, b);
    keys[low + stride] = ascends ? umax(a, b) : umin(a, b);
}

__global__ void mergeWithinBlocks(unsigned* keys, unsigned firstSize, unsigned lastSize)
{
    __shared__ unsigned own[perBlock];
    unsigned const offset = blockIdx.x * perBlock;
    for(unsigned i = threadIdx.x; i < perBlock; i += blockDim.x)
        own[i] = keys[offset + i];
    for(unsigned size = firstSize; size <= lastSize; size *= 2)
        for(unsigned stride = min(size, perBlock) / 2; stride > 0; stride /= 2)
        {
            __syncthreads();
            order(own, threadIdx.x, offset, size, stride);
        }
    __syncthreads();
    for(unsigned i = threadIdx.x; i < perBlock; i += blockDim.x)
        keys[offset + i] = own[i];
}

__global__ void mergeBetweenBlocks(unsigned* keys, unsigned size, unsigned stride)
{
    order(keys, blockIdx.x * blockDim.x + threadIdx.x, 0, size, stride);
}

int main()
{
    unsigned const n = 1024;
    auto keys = randomValues<unsigned>(n, 5000);
    DeviceArray<unsigned> const data(keys);
    mergeWithinBlocks<<<n / perBlock, perBlock / 2>>>(data, 2, perBlock);
    for(unsigned size = 2 * perBlock; size <= n; size *= 2)
    {
        for(unsigned stride = size / 2; stride >= perBlock; stride /= 2)
            mergeBetweenBlocks<<<(n >> 1) / 128, 128>>>(data, size, stride);
        mergeWithinBlocks<<<n / perBlock, perBlock / 2>>>(data, size, size);
    }
    std::sort(keys.begin(), keys.end());
    compare("bitonic sort", data.download(), keys);
}
