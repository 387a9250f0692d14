// SPDX-License-Identifier: MPL-2.0

// Order within and between streams, shown by holding a stream at a gate.

#include "support.h"

#include <atomic>
#include <thread>

std::atomic<bool> isOpen{false};

void CUDART_CB gate(void*)
{
    while(!isOpen)
        std::this_thread::yield();
}

void CUDART_CB announce(cudaStream_t, cudaError_t status, void* number)
{
    printf("callback: %s, sees %d\n", cudaGetErrorName(status), *static_cast<int*>(number));
}

__global__ void append(int* number, int digit)
{
    *number = 10 * *number + digit;
}

int main()
{
    int* seen = nullptr;
    CHECK(cudaMallocHost(&seen, sizeof(int)));
    DeviceArray<int> const number(1), other(1);
    append<<<1, 1>>>(other, 0); // loading a kernel may wait for all streams
    CHECK(cudaDeviceSynchronize());

    cudaStream_t first, second, apart;
    int least = 0, greatest = 0;
    unsigned flags = 0;
    CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    CHECK(cudaStreamCreate(&first));
    CHECK(cudaStreamCreateWithPriority(&second, cudaStreamDefault, greatest));
    CHECK(cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking));
    CHECK(cudaStreamGetFlags(apart, &flags));
    printf("flags %u\n", flags);

    cudaEvent_t start, end, untimed;
    float milliseconds = -1;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreateWithFlags(&end, cudaEventBlockingSync));
    CHECK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    SHOW(cudaEventQuery(start));
    SHOW(cudaEventElapsedTime(&milliseconds, start, end));
    cudaGetLastError();

    CHECK(cudaEventRecord(start, first));
    CHECK(cudaLaunchHostFunc(first, gate, nullptr));
    append<<<1, 1, 0, first>>>(number, 1);
    append<<<1, 1>>>(number, 2);
    append<<<1, 1, 0, second>>>(number, 3);
    CHECK(cudaEventRecord(untimed, second));
    append<<<1, 1, 0, apart>>>(other, 9);
    SHOW(cudaStreamSynchronize(apart));
    CHECK(cudaStreamWaitEvent(apart, untimed));
    append<<<1, 1, 0, apart>>>(number, 4);
    CHECK(cudaMemcpyAsync(seen, number, sizeof(int), cudaMemcpyDeviceToHost, apart));
    CHECK(cudaStreamAddCallback(apart, announce, seen, 0));
    CHECK(cudaEventRecord(end, apart));
    CHECK(cudaStreamDestroy(second));

    SHOW(cudaStreamQuery(first));
    SHOW(cudaStreamQuery(nullptr));
    SHOW(cudaStreamQuery(apart));
    SHOW(cudaEventQuery(end));
    SHOW(cudaEventElapsedTime(&milliseconds, start, end));
    SHOW(cudaGetLastError());

    isOpen = true;
    CHECK(cudaEventSynchronize(end));
    SHOW(cudaStreamQuery(first));
    SHOW(cudaEventElapsedTime(&milliseconds, start, end));
    printf("time has passed %d, the other stream gave %d\n", milliseconds > 0, other.download()[0]);
    SHOW(cudaEventElapsedTime(&milliseconds, start, untimed));

    for(cudaEvent_t event : {start, end, untimed})
        CHECK(cudaEventDestroy(event));
    CHECK(cudaStreamDestroy(first));
    CHECK(cudaStreamDestroy(apart));
    CHECK(cudaFreeHost(seen));
}
