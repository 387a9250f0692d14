// SPDX-License-Identifier: MPL-2.0

// A histogram of bytes, counted first in shared memory, from loads of four at a time.

#include "support.h"

#define BINS 256

__global__ void count(uchar4 const* bytes, unsigned quads, unsigned* bins)
{
    __shared__ unsigned own[BINS];
    for(unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        own[bin] = 0;
    __syncthreads();
    for(unsigned i = __umul24(blockIdx.x, blockDim.x) + threadIdx.x; i < quads; i += gridDim.x * blockDim.x)
    {
        uchar4 const quad = __ldg(bytes + i);
        atomicAdd(&own[quad.x], 1);
        atomicAdd(&own[quad.y], 1);
        atomicAdd(own + quad.z, 1U);
        atomicAdd_block(own + quad.w, 1U);
    }
    __syncthreads();
    for(unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        atomicAdd(&bins[bin], own[bin]);
}

int main()
{
    auto const bytes = randomValues<unsigned char>(20000, 251);
    std::vector<unsigned> expected(BINS);
    for(auto const byte : bytes)
        ++expected[byte];

    DeviceArray<unsigned char> const in(bytes);
    DeviceArray<unsigned> const bins(BINS);
    count<<<7, 96>>>(reinterpret_cast<uchar4*>(in.data()), static_cast<unsigned>(bytes.size() / 4), bins);
    compare("histogram", bins.download(), expected);
}
