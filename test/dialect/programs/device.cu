// SPDX-License-Identifier: MPL-2.0

// What a program may assume of any device, and of the built-in types and variables.

#include "support.h"

#include <vector_types.h>

#include <cfenv>

#define LAYOUT(T) printf("%s %zu/%zu  ", #T, sizeof(T), alignof(T))
#define LAYOUTS(stem, four) LAYOUT(stem##1), LAYOUT(stem##2), LAYOUT(stem##3), LAYOUT(four), puts("")

__global__ void locate(uint4* places)
{
    uint3 const thread = threadIdx;
    dim3 const block(blockIdx), size = blockDim;
    unsigned const inGrid = (block.z * gridDim.y + block.y) * gridDim.x + block.x;
    unsigned const inBlock = (thread.z * size.y + thread.y) * size.x + thread.x;
    places[inGrid * size.x * size.y * size.z + inBlock]
        = make_uint4(thread.x + 10 * block.x, thread.y + 10 * block.y, thread.z + 10 * block.z, gridDim.z * warpSize);
}

__global__ void printThird(float one)
{
    printf("a third, while the host rounds down: %08x\n", __float_as_uint(one / 3));
}

int main()
{
    fesetround(FE_DOWNWARD);
    printThird<<<1, 1>>>(1);
    CHECK(cudaDeviceSynchronize());
    fesetround(FE_TONEAREST);

    LAYOUTS(char, char4);
    LAYOUTS(uchar, uchar4);
    LAYOUTS(short, short4);
    LAYOUTS(ushort, ushort4);
    LAYOUTS(int, int4);
    LAYOUTS(uint, uint4);
    LAYOUTS(long, long4_16a);
    LAYOUTS(ulonglong, ulonglong4_32a);
    LAYOUTS(float, float4);
    LAYOUTS(double, double4_16a);

    int count = 0, device = -1, value = 0;
    cudaDeviceProp p;
    CHECK(cudaGetDeviceCount(&count));
    CHECK(cudaSetDevice(0));
    CHECK(cudaGetDevice(&device));
    CHECK(cudaGetDeviceProperties(&p, device));
    printf("device %d of some %d, named %d, recent %d\n", device, count > 0, p.name[0] != 0, p.major >= 7);
    printf(
        "warp %d, block %d: %d %d %d\n",
        p.warpSize,
        p.maxThreadsPerBlock,
        p.maxThreadsDim[0],
        p.maxThreadsDim[1],
        p.maxThreadsDim[2]);
    printf("grid %d %d %d\n", p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]);
    printf(
        "shared %zu, constant %zu, managed %d, cooperative %d\n",
        p.sharedMemPerBlock,
        p.totalConstMem,
        p.managedMemory,
        p.cooperativeLaunch);
    CHECK(cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, device));
    printf("the attribute agrees %d\n", value == p.multiProcessorCount && value > 0);
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, count));
    cudaGetLastError();

    size_t limit = 0;
    cudaFuncAttributes attributes;
    CHECK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, size_t{1} << 24));
    CHECK(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
    CHECK(cudaFuncSetCacheConfig(locate, cudaFuncCachePreferL1));
    CHECK(cudaFuncGetAttributes(&attributes, locate));
    printf("heap %zu, the kernel takes %d threads\n", limit, attributes.maxThreadsPerBlock);

    DeviceArray<uint4> const places(size_t{3} * 4 * 5 * 5 * 3 * 2);
    locate<<<dim3(3, 4, 5), dim3(5, 3, 2)>>>(places);
    printf("places %08x\n", digestOf(places.download()));
}
