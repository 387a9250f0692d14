// SPDX-License-Identifier: MPL-2.0

// What the host and the device each have for themselves, and what they share.

#include "support.h"

#include <cstring>

__host__ __device__ inline int side()
{
#ifdef __CUDA_ARCH__
    return 2;
#else
    return 1;
#endif
}

struct Shape
{
    __host__ __device__ virtual int corners() const = 0;
};

struct Square : Shape
{
    __host__ __device__ int corners() const override
    {
        return 4 * side();
    }
};

struct Large
{
    int values[900];
};

// clang-format off
__device__ int twice(int value) { return 2 * value; }
__device__ int mirrored(int value) { __syncthreads(); return value - static_cast<int>(threadIdx.x); }
// clang-format on

__device__ int (*operations[])(int) = {twice, mirrored};
__managed__ int results[12] = {-1};
static __constant__ int factor = 3;
static __device__ int counter = 10;
__device__ int* counterAddress = &counter;

__global__ void guarded()
{
#if __CUDA_ARCH__ >= 700
    results[0] = 42;
#endif
}

__global__ void callBothSides(int operation)
{
    Square const square;
    Shape const* volatile shape = &square;
    int const value = operations[operation](side() + factor);
    if(threadIdx.x != 1)
        return;
    results[1] = shape->corners();
    results[2 + operation] = value;
    *counterAddress += 1;
}

__global__ void allocate()
{
    auto* const some = new int[3]{1, 2, 3};
    auto* const copy = static_cast<int*>(malloc(3 * sizeof(int)));
    memcpy(copy, some, 3 * sizeof(int));
    delete[] some;
    results[4] = copy[0] + copy[2];
    free(copy);
}

__global__ void takeLarge(char first, Large large, double last)
{
    large.values[threadIdx.x] += 1;
    atomicAdd(&results[5], first + large.values[0] + large.values[899] + static_cast<int>(last));
}

// A thread has up to 512 KiB of local memory. But a GPU reserves it for all threads that it can hold, which for the
// larger table is more memory than an H100 has.
#ifdef __ALPAKA_CC__
constexpr int tableSize = 80 * 1024;
#else
constexpr int tableSize = 1024;
#endif

__global__ void keepTable(int count)
{
    int table[tableSize];
    for(int i = 0; i < count; ++i)
        table[i] = i + static_cast<int>(threadIdx.x);
    __syncthreads();
    atomicAdd(&results[6], table[(results[0] + count - 43) % count] - count);
}

struct Row
{
    int* cells;

    __device__ int leftOf(unsigned column) const
    {
        return cells[column - 1];
    }
};

// An address in shared memory has 32 bits, so the unsigned index 0U - 1 is the element before.
__global__ void wrapIndex()
{
    __shared__ int fixed[33];
    extern __shared__ int dynamic[];
    fixed[threadIdx.x] = 100 + static_cast<int>(threadIdx.x);
    dynamic[threadIdx.x] = 200 + static_cast<int>(threadIdx.x);
    __syncthreads();
    atomicAdd(&results[7], Row{fixed + 1}.leftOf(threadIdx.x));
    atomicAdd(&results[8], Row{dynamic + 1}.leftOf(threadIdx.x));
}

// Only one lane has set the value that all pass on.
__global__ void broadcast()
{
    int values[1];
    if(threadIdx.x == 3)
        values[0] = atomicAdd(&results[10], 6) + 1;
    atomicAdd(&results[11], __shfl_sync(~0U, values[0], 3)); // NOLINT(clang-analyzer-core.CallAndMessage)
}

template<typename TFunction>
__global__ void store(int slot, TFunction function)
{
    results[slot] = function();
}

struct Early
{
    __host__ __device__ int operator()() const
    {
        return 70 + side();
    }
};

int launchBeforeMain()
{
    store<<<1, 1>>>(9, Early{});
    CHECK(cudaDeviceSynchronize());
    return results[9];
}

int const early = launchBeforeMain();

int main()
{
    printf("on the host: side %d, %d corners, %d, %d\n", side(), Square{}.corners(), results[0], early);
    int const five = 5;
    CHECK(cudaMemcpyToSymbol(factor, &five, sizeof(five)));
    Large large{};
    large.values[899] = 1000;

    guarded<<<1, 1>>>();
    callBothSides<<<1, 32>>>(0);
    callBothSides<<<1, 32>>>(1);
    allocate<<<1, 1>>>();
    takeLarge<<<1, 32>>>(2, large, 30.5);
    keepTable<<<1, 8>>>(tableSize);
    broadcast<<<1, 32>>>();
    wrapIndex<<<1, 32, 33 * sizeof(int)>>>();
    CHECK(cudaDeviceSynchronize());

    int count = 0;
    CHECK(cudaMemcpyFromSymbol(&count, counter, sizeof(count)));
    printf("on the device: counter %d,", count);
    for(int i = 0; i < 12; ++i)
        printf(" %d", results[i]);
    puts("");
}
