// SPDX-License-Identifier: MPL-2.0

// Options: --extended-lambda
// Every warp function and voting barrier, in full and in partial warps. Each prints a digest of all its lanes.

#include "support.h"

constexpr unsigned threads = 80, whole = 0xffffffff;

template<typename TFunction>
__global__ void evaluate(unsigned long long* results, TFunction function)
{
    unsigned const t = threadIdx.y * blockDim.x + threadIdx.x;
    unsigned const present = t < 64 ? whole : 0xffff;
    results[t] = static_cast<unsigned long long>(function(present, t % 32, scrambled(t)));
}

#define EVALUATE(...) \
    evaluate<<<1, dim3(16, threads / 16)>>>( \
        results.data(), \
        [] __device__(unsigned mask, unsigned lane, unsigned value) \
        { \
            static_cast<void>(mask + lane + value); \
            return __VA_ARGS__; \
        }); \
    printf("%08x %s\n", digestOf(results.download()), #__VA_ARGS__)

__device__ unsigned matchAll(unsigned mask, unsigned value)
{
    int areAlike = -1;
    unsigned const lanes = __match_all_sync(mask, value, &areAlike);
    return lanes + 2 * areAlike;
}

__device__ unsigned fromNeighbour(unsigned mask, unsigned value)
{
    __shared__ unsigned slots[threads];
    unsigned const t = threadIdx.y * blockDim.x + threadIdx.x;
    slots[t] = value;
    __syncwarp(mask);
    return slots[t ^ 1];
}

int main()
{
    DeviceArray<unsigned long long> const results(threads);
    EVALUATE(__shfl_sync(mask, value, 5));
    EVALUATE(__shfl_sync(mask, value, -1, 8));
    EVALUATE(__shfl_up_sync(mask, value, 3));
    EVALUATE(__shfl_down_sync(mask, value, 3, 16));
    EVALUATE(__shfl_xor_sync(mask, value, 5, 4));
    EVALUATE(__shfl_xor_sync(mask, 0x100000001ULL * value, 1));
    EVALUATE(__shfl_up_sync(mask, 0.5 * value, 1));
    EVALUATE(lane % 2 == 0 ? __shfl_xor_sync(mask & 0x55555555, value, 2) : 7);
    EVALUATE(__ballot_sync(mask, value % 3 == 0));
    EVALUATE(lane < 5 ? __ballot_sync(0x1f, value % 2) : __ballot_sync(mask & ~0x1fU, 1));
    EVALUATE(__any_sync(mask, value % 29 == 0) + 2 * __all_sync(mask, value % 31));
    EVALUATE(lane % 3 == 0 ? __activemask() : 0);
    EVALUATE(__match_any_sync(mask, value % 4));
    EVALUATE(matchAll(mask, mask == whole ? value % 2 : 1));
    EVALUATE(__reduce_add_sync(mask, value));
    EVALUATE(__reduce_min_sync(mask, static_cast<int>(value)) ^ __reduce_max_sync(mask, value));
    EVALUATE(
        __reduce_or_sync(mask, value << lane) + __reduce_and_sync(mask, value | 9) + __reduce_xor_sync(mask, value));
    EVALUATE(fromNeighbour(mask, value));
    EVALUATE(__syncthreads_count(value % 2));
    EVALUATE(__syncthreads_and(lane < 32) ? 2 + __syncthreads_and(lane != 7) : 0);
    EVALUATE(__syncthreads_or(lane == 31) ? 2 + __syncthreads_or(0) : 0);
}
