// SPDX-License-Identifier: MPL-2.0

// Threads and blocks that wait for each other without a barrier.

#include "support.h"

__device__ bool isSet(int const volatile& flag)
{
    return flag != 0;
}

__global__ void handOver(int* result, unsigned sender)
{
    __shared__ int ready, value;
    if(threadIdx.x == 0)
        ready = 0;
    __syncthreads();
    if(threadIdx.x == 0)
    {
        while(!isSet(ready))
        {
        }
        __threadfence_block();
        *result = value;
    }
    else if(threadIdx.x == sender)
    {
        value = static_cast<int>(sender);
        __threadfence_block();
        *static_cast<int volatile*>(&ready) = 1;
    }
}

// The last thread goes first, against the order in which a CPU starts them.
__global__ void takeTurns(int* order, int volatile* turn)
{
    int const own = static_cast<int>(blockDim.x - 1 - threadIdx.x);
    int seen = 0;
    do
        seen = *turn;
    while(seen != own);
    order[own] = static_cast<int>(threadIdx.x);
    *turn = own + 1;
}

__global__ void countUnderLock(int* count, int* lock)
{
    while(atomicCAS(lock, 0, 1) != 0)
    {
    }
    __threadfence();
    ++*count;
    __threadfence();
    atomicExch(lock, 0);
}

// This only looks like a wait.
__global__ void countByRetrying(int* count)
{
    int found = 0, expected = 0;
    do
    {
        expected = found;
        found = atomicCAS(count, expected, expected + 2);
    } while(found != expected);
}

// Each block adds up what all have written.
__global__ void meetAtCounter(int* sums, int* values, unsigned* arrived)
{
    if(threadIdx.x == 0)
    {
        values[blockIdx.x] = static_cast<int>(blockIdx.x);
        __threadfence();
        atomicAdd(arrived, 1U);
        while(atomicAdd(arrived, 0U) < gridDim.x)
        {
        }
        __threadfence();
    }
    __syncthreads();
    if(threadIdx.x < gridDim.x)
        atomicAdd(&sums[blockIdx.x], values[threadIdx.x]);
}

__global__ void meetWithBarriers(int* finished, unsigned* arrived)
{
    if(threadIdx.x == 0)
        atomicAdd(arrived, 1U);
    while(__syncthreads_or(threadIdx.x == 0 && atomicAdd(arrived, 0U) < gridDim.x) != 0)
    {
    }
    atomicAdd(finished, 1);
}

__global__ void passOn(int volatile* counts)
{
    if(threadIdx.x != 0)
        return;
    int before = 0;
    while(blockIdx.x != 0 && before == 0)
        before = counts[blockIdx.x - 1];
    counts[blockIdx.x] = before + 1;
}

// Both clocks count the same ticks.
__global__ void idle(int* agrees, unsigned ticks)
{
    long long const begin = clock64();
    auto const shortBegin = static_cast<unsigned>(clock());
    unsigned readings = 0;
    while(static_cast<unsigned>(clock()) - shortBegin < ticks)
        ++readings;
    *agrees = clock64() - begin >= ticks && readings < ticks ? 1 : 0;
}

int main()
{
    for(unsigned const sender : {1, 32, 63})
    {
        DeviceArray<int> const result(1);
        handOver<<<1, 64>>>(result, sender);
        printf("handed over: %d\n", result.download()[0]);
    }

    DeviceArray<int> const order(40), turn(1);
    takeTurns<<<1, 40>>>(order, turn);
    printf("turns: %d to %d\n", order.download().front(), order.download().back());

    DeviceArray<int> const count(1), lock(1);
    countUnderLock<<<5, 40>>>(count, lock);
    printf("under a lock: %d\n", count.download()[0]);
    countByRetrying<<<5, 40>>>(count);
    printf("by retrying: %d\n", count.download()[0]);

    int const blocks = 16;
    DeviceArray<int> const sums(blocks), values(blocks), finished(1);
    DeviceArray<unsigned> const arrived(2);
    meetAtCounter<<<blocks, 32>>>(sums, values, arrived);
    compare("met at a counter", sums.download(), std::vector<int>(blocks, blocks * (blocks - 1) / 2));
    meetWithBarriers<<<blocks, 32>>>(finished, arrived.data() + 1);
    printf("met with barriers: %d\n", finished.download()[0]);

    DeviceArray<int> const counts(300);
    passOn<<<300, 2>>>(counts);
    printf("passed on: %d\n", counts.download().back());

    DeviceArray<int> const agrees(1);
    idle<<<1, 1>>>(agrees, 100'000);
    printf("the clocks agree: %d\n", agrees.download()[0]);
}
