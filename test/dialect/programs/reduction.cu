// SPDX-License-Identifier: MPL-2.0

// Three sums: a tree in dynamic shared memory, shuffles, and a single pass in which the last block finishes.

#include "support.h"

#include <numeric>

template<typename T>
struct SharedMemory
{
    __device__ operator T*()
    {
        extern __shared__ __align__(16) unsigned char bytes[];
        return reinterpret_cast<T*>(bytes);
    }
};

template<typename T>
__global__ void byTree(T const* values, T* sums, unsigned n)
{
    T* const partial = SharedMemory<T>();
    unsigned const t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    partial[t] = i < n ? values[i] : 0;
    __syncthreads();
    for(unsigned stride = blockDim.x / 2; stride > 0; stride >>= 1)
    {
        if(t < stride)
            partial[t] += partial[t + stride];
        __syncthreads();
    }
    if(t == 0)
        sums[blockIdx.x] = partial[0];
}

__device__ __forceinline__ int sumOfWarp(int value)
{
    for(int offset = warpSize / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

__device__ int sumOfBlock(int value)
{
    static __shared__ int ofWarps[32];
    value = sumOfWarp(value);
    __syncthreads();
    if(threadIdx.x % warpSize == 0)
        ofWarps[threadIdx.x / warpSize] = value;
    __syncthreads();
    return threadIdx.x < 32 ? sumOfWarp(threadIdx.x < blockDim.x / warpSize ? ofWarps[threadIdx.x] : 0) : 0;
}

__device__ unsigned finishedBlocks = 0;

__global__ void inOnePass(int const* values, int volatile* sums, unsigned n)
{
    __shared__ bool isLast;
    unsigned const i = blockIdx.x * blockDim.x + threadIdx.x;
    int const sum = sumOfBlock(i < n ? values[i] : 0);
    if(threadIdx.x == 0)
    {
        sums[blockIdx.x] = sum;
        __threadfence();
        isLast = atomicInc(&finishedBlocks, gridDim.x - 1) == gridDim.x - 1;
    }
    __syncthreads();
    if(!isLast)
        return;
    int const total = sumOfBlock(threadIdx.x < gridDim.x ? sums[threadIdx.x] : 0);
    if(threadIdx.x == 0)
        sums[0] = total;
}

unsigned const n = 1500, threads = 128, blocks = (n + threads - 1) / threads;

template<typename T>
void runTree(char const* name)
{
    auto const values = randomValues<T>(n, 100);
    DeviceArray<T> const in(values), sums(blocks), total(1);
    byTree<<<blocks, threads, threads * sizeof(T)>>>(in.data(), sums.data(), n);
    byTree<T><<<1, threads, threads * sizeof(T)>>>(sums, total, blocks);
    compare(name, total.download(), {std::accumulate(values.begin(), values.end(), T{})});
}

int main()
{
    runTree<int>("tree of int");
    runTree<double>("tree of double");

    auto const values = randomValues<int>(n, 100);
    DeviceArray<int> const in(values), sums(blocks);
    for(int round = 0; round < 2; ++round)
    {
        inOnePass<<<blocks, threads>>>(in, sums, n);
        printf("one pass: %d of %d\n", sums.download()[0], std::accumulate(values.begin(), values.end(), 0));
    }
}
