// SPDX-License-Identifier: MPL-2.0

// Options: --default-stream per-thread
// One host thread's default stream is held while the others work.

#include "support.h"

#include <atomic>
#include <thread>

__global__ void fill(int* values, int value)
{
    values[threadIdx.x] = value + static_cast<int>(threadIdx.x);
}

int main()
{
    DeviceArray<int> const values(128);
    fill<<<1, 32>>>(values, 0);
    CHECK(cudaStreamSynchronize(cudaStreamPerThread));

    std::atomic<bool> isOpen{false};
    auto const gate = [](void* flag)
    {
        while(!*static_cast<std::atomic<bool>*>(flag))
            std::this_thread::yield();
    };
    CHECK(cudaLaunchHostFunc(nullptr, gate, &isOpen));

    std::vector<std::thread> threads;
    for(size_t part = 1; part < 4; ++part)
        threads.emplace_back(
            [&values, part]
            {
                fill<<<1, 32>>>(values.data() + 32 * part, static_cast<int>(32 * part));
                CHECK(cudaStreamSynchronize(nullptr));
                cudaSetDevice(-1); // an error that stays with this thread
            });
    for(auto& thread : threads)
        thread.join();

    SHOW(cudaGetLastError());
    SHOW(cudaStreamQuery(cudaStreamPerThread));
    SHOW(cudaStreamQuery(cudaStreamLegacy));
    isOpen = true;
    std::vector<int> expected(128);
    for(int i = 0; i < 128; ++i)
        expected[i] = i;
    compare("four threads", values.download(), expected);
}
