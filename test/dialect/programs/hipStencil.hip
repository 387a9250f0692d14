// SPDX-License-Identifier: MPL-2.0

// Heat on a plate, in pitched memory, launched by HIP's macro.

#include "hipSupport.h"

#include <utility>

__constant__ int weights[2];

template<typename T, int Tile>
__global__ void diffuse(T* out, T const* in, size_t stride, int side)
{
    HIP_DYNAMIC_SHARED(T, tile)
    int const tx = hipThreadIdx_x, ty = hipThreadIdx_y, x = hipBlockIdx_x * Tile + tx, y = hipBlockIdx_y * Tile + ty;
    tile[ty * Tile + tx] = in[y * stride + x];
    __syncthreads();
    auto const at = [&](int dy, int dx)
    {
        if(min(tx + dx, ty + dy) >= 0 && max(tx + dx, ty + dy) < Tile)
            return tile[(ty + dy) * Tile + tx + dx];
        return in[(y + dy + side) % side * stride + (x + dx + side) % side];
    };
    out[y * stride + x] = weights[0] * at(0, 0) + weights[1] * (at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1));
}

int main()
{
    constexpr int side = 24, tile = 8, given[] = {2, 1};
    size_t const rowBytes = side * sizeof(int);
    std::vector<int> plate(size_t{side} * side);
    plate[7 * side + 7] = 1;

    int *now = nullptr, *next = nullptr;
    size_t pitch = 0;
    CHECK(hipMallocPitch((void**)&now, &pitch, rowBytes, side));
    CHECK(hipMallocPitch((void**)&next, &pitch, rowBytes, side));
    CHECK(hipMemcpyToSymbol(HIP_SYMBOL(weights), given, sizeof(given)));
    CHECK(hipMemcpy2D(now, pitch, plate.data(), rowBytes, rowBytes, side, hipMemcpyHostToDevice));
    for(int step = 0; step < 9; ++step, std::swap(now, next))
        hipLaunchKernelGGL(
            HIP_KERNEL_NAME(diffuse<int, tile>),
            dim3(side / tile, side / tile),
            dim3(tile, tile),
            sizeof(int) * tile * tile,
            nullptr,
            next,
            now,
            pitch / sizeof(int),
            side);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy2D(plate.data(), rowBytes, now, pitch, rowBytes, side, hipMemcpyDeviceToHost));

    long total = 0;
    for(int const heat : plate)
        total += heat;
    printf(
        "total %ld, which is 6^9; centre %d, across the edge %d\n", total, plate[7 * side + 7], plate[23 * side + 7]);
    CHECK(hipFree(now));
    CHECK(hipFree(next));
}
