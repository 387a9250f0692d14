// SPDX-License-Identifier: MPL-2.0

#include "scale.cuh"

#include <cuda_runtime.h>

#include <cstdio>

#ifdef __CUDACC__
#    error "this is host code"
#endif

extern "C" int answer();

int main()
{
    int* values = nullptr;
    cudaMallocManaged(&values, 6 * sizeof(int));
    for(int i = 0; i != 6; ++i)
        values[i] = i % 3 + 1;
    scale(values, 3);
    shift(values + 3, 3);
    cudaDeviceSynchronize();
    std::printf("%d %d %d; %d %d %d; ", values[0], values[1], values[2], values[3], values[4], values[5]);
    std::printf("from C %d, %s\n", answer(), TEXT);
    return cudaFree(values);
}
