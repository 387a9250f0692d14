// SPDX-License-Identifier: MPL-2.0

// A convolution with its weights in constant memory, and the calls that take a symbol.

#include "support.h"

constexpr int radius = 3, threads = 64;

__constant__ int weights[2 * radius + 1];
__device__ int largest;

__global__ void convolve(int* out, int const* in, int n)
{
    __shared__ int window[threads + 2 * radius];
    int const t = threadIdx.x, first = blockIdx.x * threads;
    for(int i = t; i < threads + 2 * radius; i += threads)
        window[i] = in[min(max(first + i - radius, 0), n - 1)];
    __syncthreads();
    if(first + t >= n)
        return;
    int sum = 0;
    for(int k = 0; k <= 2 * radius; ++k)
        sum += weights[k] * window[t + k];
    out[first + t] = sum;
    atomicMax(&largest, sum);
}

int main()
{
    int const n = 500, mask[] = {1, -2, 3, 7, 3, -2, 1};
    auto const values = randomValues<int>(n, 256);
    std::vector<int> expected(n);
    for(int i = 0; i < n; ++i)
        for(int k = -radius; k <= radius; ++k)
            expected[i] += mask[k + radius] * values[min(max(i + k, 0), n - 1)];

    CHECK(cudaMemcpyToSymbol(weights, mask, 4 * sizeof(int)));
    CHECK(
        cudaMemcpyToSymbolAsync(weights, mask + 4, 3 * sizeof(int), 4 * sizeof(int), cudaMemcpyHostToDevice, nullptr));
    DeviceArray<int> const in(values), out(n);
    convolve<<<(n + threads - 1) / threads, threads>>>(out, in, n);
    compare("convolution", out.download(), expected);

    int found = 0;
    CHECK(cudaMemcpyFromSymbol(&found, largest, sizeof(found)));
    printf("largest %d\n", found);

    int* address = nullptr;
    size_t bytes = 0;
    CHECK(cudaGetSymbolAddress((void**)&address, largest));
    CHECK(cudaMemset(address, 1, sizeof(int)));
    CHECK(cudaMemcpyFromSymbolAsync(&found, largest, sizeof(found), 0, cudaMemcpyDeviceToHost));
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaGetSymbolSize(&bytes, weights));
    printf("after a memset %x; the weights take %zu bytes\n", found, bytes);
    SHOW(cudaMemcpyToSymbol(weights, values.data(), sizeof(mask) + 1));
    SHOW(cudaMemcpyToSymbol(found, mask, sizeof(found)));
    cudaGetLastError();
}
