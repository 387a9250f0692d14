// SPDX-License-Identifier: MPL-2.0

// Managed memory, a grid-stride loop, and a launch sized by occupancy.

#include "support.h"

#include <cuda_profiler_api.h>
#include <device_launch_parameters.h>

__managed__ float factor = 1;
__managed__ unsigned visits;

__global__ void saxpy(int n, float const* __restrict__ x, float* __restrict__ y)
{
    for(int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); i < n; i += blockDim.x * gridDim.x)
    {
        y[i] += factor * x[i];
        atomicAdd(&visits, 1);
    }
}

int main()
{
    int const n = 3001;
    float *x = nullptr, *y = nullptr;
    CHECK(cudaMallocManaged(&x, n * sizeof(float)));
    CHECK(cudaMallocManaged((void**)&y, n * sizeof(float), cudaMemAttachGlobal));
    std::vector<float> expected(n);
    for(int i = 0; i < n; ++i)
    {
        x[i] = static_cast<float>(i);
        y[i] = 1;
        expected[i] = 3 * x[i] + 1;
    }
    factor = 3;

    cudaMemLocation const device = {cudaMemLocationTypeDevice, 0};
    CHECK(cudaMemAdvise(x, n * sizeof(float), cudaMemAdviseSetReadMostly, device));
    CHECK(cudaMemPrefetchAsync(x, n * sizeof(float), device, 0));

    int blocks = 0, threads = 0, resident = 0;
    CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, saxpy, 0, 128));
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, saxpy, threads, 0));
    printf("threads %d, some blocks %d, resident %d\n", threads, blocks > 0, resident > 0);

    CHECK(cudaProfilerStart());
    saxpy<<<blocks, threads>>>(n, x, y);
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaProfilerStop());
    compare("saxpy", {y, y + n}, expected);
    printf("visits %u\n", visits);
    CHECK(cudaFree(x));
    CHECK(cudaFree(y));
}
