// SPDX-License-Identifier: MPL-2.0

// Not for the checker, which reports the races.
// Reductions, a scan and a sort as older textbooks write them: volatile, with no barrier within a warp.

#include "support.h"

#include <algorithm>
#include <numeric>

__device__ void reduceLastWarp(int volatile* sums, unsigned t)
{
    sums[t] += sums[t + 32];
    sums[t] += sums[t + 16];
    sums[t] += sums[t + 8];
    sums[t] += sums[t + 4];
    sums[t] += sums[t + 2];
    sums[t] += sums[t + 1];
}

__global__ void reduce(int* totals, int const* values)
{
    __shared__ int sums[64];
    sums[threadIdx.x] = values[blockIdx.x * blockDim.x + threadIdx.x];
    __syncthreads();
    if(threadIdx.x < 32)
        reduceLastWarp(sums, threadIdx.x);
    if(threadIdx.x == 0)
        totals[blockIdx.x] = sums[0];
}

__global__ void scanWarps(int* values)
{
    __shared__ int volatile padded[2][64];
    unsigned const warp = threadIdx.x / 32, lane = threadIdx.x % 32, i = blockIdx.x * blockDim.x + threadIdx.x;
    padded[warp][lane] = 0;
    padded[warp][32 + lane] = values[i];
    for(unsigned offset = 1; offset < 32; offset *= 2)
        padded[warp][32 + lane] = padded[warp][32 + lane] + padded[warp][32 + lane - offset];
    values[i] = padded[warp][32 + lane];
}

using Cell = int volatile;

struct Partial
{
    Cell sum;

    __device__ void add(Partial const& other)
    {
        sum += other.sum;
    }
};

__global__ void reduceOtherwise(int* totals, int const* values)
{
    __shared__ Partial partials[64];
    Partial* const own = partials + threadIdx.x;
    own->sum = values[blockIdx.x * blockDim.x + threadIdx.x];
    __syncthreads();
    if(threadIdx.x < 32)
    {
        Cell* const cell = &own->sum;
        *cell += own[32].sum;
        own->add(own[16]);
        for(unsigned stride = 8; stride != 0; stride /= 2)
            if(threadIdx.x < stride)
                *cell = *cell + (own + stride)->sum;
    }
    if(threadIdx.x == 5)
        totals[blockIdx.x] = partials[0].sum;
}

// In each step other lanes sit out, and must not run ahead.
__global__ void sortWarps(Cell* values)
{
    unsigned const lane = threadIdx.x % 32;
    Cell* const keys = values + blockIdx.x * blockDim.x + threadIdx.x - lane;
    for(unsigned run = 2; run <= 32; run *= 2)
        for(unsigned distance = run / 2; distance != 0; distance /= 2)
            if(unsigned const other = lane ^ distance; other > lane)
            {
                int const first = keys[lane], second = keys[other];
                if((first > second) == ((lane & run) == 0))
                {
                    keys[lane] = second;
                    keys[other] = first;
                }
            }
}

int main()
{
    int const blocks = 5;
    auto values = randomValues<int>(64 * blocks, 100);
    DeviceArray<int> const data(values), totals(blocks);
    std::vector<int> expected(blocks);
    for(size_t i = 0; i < values.size(); ++i)
        expected[i / 64] += values[i];
    reduce<<<blocks, 64>>>(totals, data);
    compare("reduction", totals.download(), expected);
    DeviceArray<int> const otherTotals(blocks);
    reduceOtherwise<<<blocks, 64>>>(otherTotals, data);
    compare("reduction through pointers and members", otherTotals.download(), expected);

    auto keys = values;
    DeviceArray<int> const sorted(keys);
    sortWarps<<<blocks, 64>>>(sorted);
    for(auto warp = keys.begin(); warp != keys.end(); warp += 32)
        std::sort(warp, warp + 32);
    compare("sort", sorted.download(), keys);

    scanWarps<<<blocks, 64>>>(data);
    for(auto warp = values.begin(); warp != values.end(); warp += 32)
        std::partial_sum(warp, warp + 32, warp);
    compare("scan", data.download(), values);
}
