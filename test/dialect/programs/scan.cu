// SPDX-License-Identifier: MPL-2.0

// A work-efficient exclusive scan, on a shared array that is declared outside any function.

#include "support.h"

extern __shared__ unsigned tree[];

__device__ void sweepUp(unsigned count)
{
    for(unsigned stride = 1; stride < count; stride *= 2)
    {
        __syncthreads();
        if(unsigned const right = 2 * stride * (threadIdx.x + 1) - 1; right < count)
            tree[right] += tree[right - stride];
    }
}

template<typename T>
__global__ void scanBlocks(T* values, T* totals)
{
    extern __shared__ T same[];
    unsigned const count = 2 * blockDim.x, first = blockIdx.x * count;
    for(unsigned i = threadIdx.x; i < count; i += blockDim.x)
        same[i] = values[first + i];
    sweepUp(count);
    if(threadIdx.x == 0)
    {
        if(totals != nullptr)
            totals[blockIdx.x] = tree[count - 1];
        tree[count - 1] = 0;
    }
    for(unsigned stride = count / 2; stride > 0; stride /= 2)
    {
        __syncthreads();
        if(unsigned const right = 2 * stride * (threadIdx.x + 1) - 1; right < count)
        {
            T const left = tree[right - stride];
            tree[right - stride] = tree[right];
            tree[right] += left;
        }
    }
    __syncthreads();
    for(unsigned i = threadIdx.x; i < count; i += blockDim.x)
        values[first + i] = same[i];
}

__global__ void addTotals(unsigned* values, unsigned const* totals)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] += totals[blockIdx.x];
}

int main()
{
    unsigned const perBlock = 128, blocks = 16, n = perBlock * blocks;
    auto const values = randomValues<unsigned>(n, 1000);
    std::vector<unsigned> expected(n);
    for(unsigned i = 1; i < n; ++i)
        expected[i] = expected[i - 1] + values[i - 1];

    DeviceArray<unsigned> const data(values), totals(blocks);
    scanBlocks<<<blocks, perBlock / 2, perBlock * sizeof(unsigned)>>>(data.data(), totals.data());
    scanBlocks<unsigned><<<1, blocks / 2, blocks * sizeof(unsigned)>>>(totals, nullptr);
    addTotals<<<blocks, perBlock>>>(data, totals);
    compare("scan", data.download(), expected);
}
