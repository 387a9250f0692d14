// SPDX-License-Identifier: MPL-2.0

// Not for the checker, which would stop at the first bad free.
// What each mistake returns, and how long an error lasts.

#include "support.h"

__global__ void nothing()
{
}

__global__ void trapping()
{
    __trap();
}

int main()
{
    char host[64] = {};
    char* memory = nullptr;
    SHOW(cudaMalloc(&memory, size_t{1} << 50));
    SHOW(cudaMalloc(&memory, 0));
    printf("null %d\n", memory == nullptr);
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());

    CHECK(cudaMalloc(&memory, 32));
    printf("aligned %d\n", reinterpret_cast<size_t>(memory) % 256 == 0);
    SHOW(cudaMalloc(static_cast<void**>(nullptr), 8));
    SHOW(cudaMemcpy(memory, host, 33, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, memory, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(memory, nullptr, 8, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(memory, host, 8, static_cast<cudaMemcpyKind>(7)));
    SHOW(cudaMemcpy2D(memory, 4, host, 8, 8, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(memory + 16, 0, 17));
    SHOW(cudaMemset(host, 0, 8));
    SHOW(cudaFree(nullptr));
    SHOW(cudaFree(host));
    SHOW(cudaFree(memory + 1));
    SHOW(cudaFreeHost(memory));
    SHOW(cudaFree(memory));
    SHOW(cudaFree(memory));
    SHOW(cudaSetDevice(99));
    SHOW(cudaStreamDestroy(nullptr));
    SHOW(cudaEventRecord(nullptr));
    SHOW(cudaGetLastError());

    // CUDA 13 returns cudaErrorInvalidValue where it documents cudaErrorInvalidConfiguration.
    auto const isRefused = [] { return cudaGetLastError() != cudaSuccess; };
    nothing<<<1, 1025>>>();
    printf("too many threads %d\n", isRefused());
    nothing<<<0, 1>>>();
    printf("no blocks %d\n", isRefused());
    nothing<<<dim3(1, 65536), dim3(1, 1, 64)>>>();
    printf("too many rows %d\n", isRefused());
    nothing<<<1, 1, 50000>>>();
    SHOW(cudaGetLastError());
    CHECK(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 50000));
    nothing<<<1, 1, 50000>>>();
    SHOW(cudaGetLastError());

    for(int const code : {0, 1, 2, 9, 101, 400, 600, 700, 710, 719, 998})
        printf("%s: %s\n", cudaGetErrorName(cudaError_t(code)), cudaGetErrorString(cudaError_t(code)));

    trapping<<<1, 1>>>();
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&memory, 8));
    SHOW(cudaDeviceReset());
}
