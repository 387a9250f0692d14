// SPDX-License-Identifier: MPL-2.0

// A dot product with HIP's shuffles, which take no mask, for any size of warp.

#include "hipSupport.h"

#ifdef __HIP_PLATFORM_NVIDIA__ // where HIP leaves the warp and the vectors to CUDA
#    define __shfl_down(value, delta) __shfl_down_sync(~0U, value, delta)
#    define __ballot(predicate) __ballot_sync(~0U, predicate)

__device__ int2 operator*(int2 a, int2 b)
{
    return {a.x * b.x, a.y * b.y};
}
#endif

__global__ void __launch_bounds__(256) dot(int* results, int2 const* a, int2 const* b)
{
    unsigned const i = blockIdx.x * blockDim.x + threadIdx.x;
    int2 const product = a[i] * b[i];
    int sum = product.x + product.y;
    int const positives = __popcll(__ballot(sum > 0));
    for(int offset = warpSize / 2; offset > 0; offset /= 2)
        sum += __shfl_down(sum, offset);
    if(threadIdx.x % warpSize == 0)
    {
        atomicAdd(&results[0], sum);
        atomicAdd(&results[1], positives);
    }
}

int main()
{
    int const n = 768;
    int2 *a = nullptr, *b = nullptr;
    int *results = nullptr, expected = 0, positives = 0;
    CHECK(hipHostMalloc((void**)&a, n * sizeof(int2), hipHostMallocDefault));
    CHECK(hipMallocManaged((void**)&b, n * sizeof(int2)));
    CHECK(hipMalloc((void**)&results, 2 * sizeof(int)));
    CHECK(hipMemset(results, 0, 2 * sizeof(int)));
    for(int i = 0; i < n; ++i)
    {
        a[i] = make_int2(i % 7 - 3, i % 5);
        b[i] = make_int2(i % 11, 2 - i % 3);
        int const term = a[i].x * b[i].x + a[i].y * b[i].y;
        expected += term;
        positives += term > 0 ? 1 : 0;
    }

    dot<<<n / 256, 256>>>(results, a, b);
    int found[2];
    CHECK(hipMemcpy(found, results, sizeof(found), hipMemcpyDeviceToHost));
    printf("dot %d of %d, positive %d of %d\n", found[0], expected, found[1], positives);
    CHECK(hipHostFree(a));
    CHECK(hipFree(b));
    CHECK(hipFree(results));
}
