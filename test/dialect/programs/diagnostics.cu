// SPDX-License-Identifier: MPL-2.0

// printf and assert in a kernel.

#include "support.h"

#include <cassert>

__global__ void greet(char const* never)
{
    for(unsigned turn = 0; turn < blockDim.x; ++turn)
    {
        if(threadIdx.x == turn)
            printf(
                "thread %u of %d says %s, %.2f and %lld\n", threadIdx.x, blockDim.x, "hello", 0.5F * turn, 1LL << 40);
        __syncthreads();
    }
    assert(never == nullptr);
}

__global__ void insist(unsigned limit)
{
    assert(threadIdx.x < limit);
    __syncthreads();
}

int main()
{
    greet<<<1, 3>>>(nullptr);
    SHOW(cudaDeviceSynchronize());
    insist<<<2, 40>>>(39);
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaStreamSynchronize(nullptr));
}
