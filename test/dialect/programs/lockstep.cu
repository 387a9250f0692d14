// SPDX-License-Identifier: MPL-2.0

// Not for the checker, which reports the races.
// A reduction and a scan as older textbooks write them: volatile, and with no barrier within a warp.

#include "support.h"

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

    scanWarps<<<blocks, 64>>>(data);
    for(auto warp = values.begin(); warp != values.end(); warp += 32)
        std::partial_sum(warp, warp + 32, warp);
    compare("scan", data.download(), values);
}
