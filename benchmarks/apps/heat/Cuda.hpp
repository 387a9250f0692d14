// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../CudaTwin.hpp"

#include <cstddef>

namespace twin::heat
{
    inline constexpr int height = 8;

    //! The pointers are to the first inner cell. `row` and `plane` count elements.
    static __global__ void __launch_bounds__(256) stepKernel(
        float* __restrict__ next,
        float const* __restrict__ u,
        int side,
        std::ptrdiff_t row,
        std::ptrdiff_t plane,
        float rate)
    {
        int const x = threadInGrid();
        if(x >= side)
            return;
        std::ptrdiff_t i = plane * blockIdx.z * height + row * (blockIdx.y * blockDim.y + threadIdx.y) + x;
        float below = u[i - plane];
        float own = u[i];
#pragma unroll
        for(int z = 0; z != height; ++z, i += plane)
        {
            float const above = u[i + plane];
            next[i] = (1 - 6 * rate) * own + rate * (u[i - 1] + u[i + 1] + u[i - row] + u[i + row] + below + above);
            below = own;
            own = above;
        }
    }

    inline void step(float* next, float const* u, int side, std::ptrdiff_t row, std::ptrdiff_t plane, float rate)
    {
        dim3 const blocks{blocksFor(side, 64), blocksFor(side, 4), blocksFor(side, height)};
        stepKernel<<<blocks, dim3{64, 4}, 0, stream()>>>(next, u, side, row, plane, rate);
    }
}
