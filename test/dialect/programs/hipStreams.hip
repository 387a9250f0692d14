// SPDX-License-Identifier: MPL-2.0

// Two streams joined by an event, with a launch by argument array and a callback.

#include "hipSupport.h"

__global__ void add(int* values, int amount)
{
    values[threadIdx.x] += amount * static_cast<int>(threadIdx.x);
}

void announce(hipStream_t, hipError_t status, void* values)
{
    printf("callback: fine %d, last %d\n", status == hipSuccess, static_cast<int*>(values)[63]);
}

int main()
{
    hipDeviceProp_t properties;
    int threads = 0;
    CHECK(hipGetDeviceProperties(&properties, 0));
    CHECK(hipDeviceGetAttribute(&threads, hipDeviceAttributeMaxThreadsPerBlock, 0));
    printf("threads %d and %d\n", threads, properties.maxThreadsPerBlock);

    hipStream_t first, second;
    hipEvent_t start, handOver;
    int *values = nullptr, *host = nullptr, amount = 100;
    size_t const bytes = 64 * sizeof(int);
    CHECK(hipStreamCreate(&first));
    CHECK(hipStreamCreateWithFlags(&second, hipStreamNonBlocking));
    CHECK(hipEventCreate(&start));
    CHECK(hipEventCreate(&handOver));
    CHECK(hipMalloc((void**)&values, bytes));
    CHECK(hipHostMalloc((void**)&host, bytes, 0));

    CHECK(hipEventRecord(start, first));
    CHECK(hipMemsetAsync(values, 0, bytes, first));
    hipLaunchKernelGGL(add, 1, 64, 0, first, values, 1);
    CHECK(hipEventRecord(handOver, first));
    CHECK(hipStreamWaitEvent(second, handOver, 0));
    void* arguments[] = {static_cast<void*>(&values), &amount};
    CHECK(hipLaunchKernel(reinterpret_cast<void const*>(add), dim3(1), dim3(64), arguments, 0, second));
    CHECK(hipMemcpyAsync(host, values, bytes, hipMemcpyDeviceToHost, second));
    CHECK(hipStreamAddCallback(second, announce, host, 0));
    CHECK(hipStreamSynchronize(second));

    float milliseconds = -1;
    CHECK(hipEventElapsedTime(&milliseconds, start, handOver));
    printf("timed %d, %s\n", milliseconds >= 0, hipSetDevice(99) == hipErrorInvalidDevice ? "one device" : "many");
    CHECK(hipEventDestroy(start));
    CHECK(hipEventDestroy(handOver));
    CHECK(hipStreamDestroy(first));
    CHECK(hipStreamDestroy(second));
    CHECK(hipFree(values));
    CHECK(hipHostFree(host));
}
