// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../CudaTwin.hpp"

#include <cstddef>

#ifdef BENCH_WITH_CUBLAS
#    include <cublas_v2.h>
#endif

namespace twin::gemm
{
    inline constexpr int side = 128;
    inline constexpr int depth = 8;

    //! A thread has 8 x 8 sums. The next tiles wait in registers while it works on those in shared memory.
    static __global__ void __launch_bounds__(256, 2)
        multiplyKernel(int n, float4* __restrict__ c, float4 const* __restrict__ a, float4 const* __restrict__ b)
    {
        __shared__ __align__(16) float tileA[2][depth][side + 4];
        __shared__ float4 tileB[2][depth][side / 4];
        unsigned const thread = threadIdx.x;
        unsigned const firstRow = thread / 16 * 8;
        unsigned const firstPack = thread % 16;
        std::size_t const packsInRow = n / 4;
        a += (blockIdx.y * side + thread / 2) * packsInRow + thread % 2;
        b += thread / 32 * packsInRow + blockIdx.x * side / 4 + thread % 32;

        float4 sums[8][2] = {};
        float4 nextA = *a;
        float4 nextB = *b;
        for(int done = 0, stage = 0; done != n; stage ^= 1)
        {
            unsigned const k0 = thread % 2 * 4;
            tileA[stage][k0][thread / 2] = nextA.x;
            tileA[stage][k0 + 1][thread / 2] = nextA.y;
            tileA[stage][k0 + 2][thread / 2] = nextA.z;
            tileA[stage][k0 + 3][thread / 2] = nextA.w;
            tileB[stage][thread / 32][thread % 32] = nextB;
            __syncthreads();
            if(done += depth; done != n)
            {
                nextA = *(a += depth / 4);
                nextB = *(b += depth * packsInRow);
            }
#pragma unroll
            for(int k = 0; k != depth; ++k)
#pragma unroll
                for(int row = 0; row != 8; ++row)
#pragma unroll
                    for(int pack = 0; pack != 2; ++pack)
                    {
                        float const left = tileA[stage][k][firstRow + row];
                        float4 const right = tileB[stage][k][firstPack + 16 * pack];
                        sums[row][pack].x += left * right.x;
                        sums[row][pack].y += left * right.y;
                        sums[row][pack].z += left * right.z;
                        sums[row][pack].w += left * right.w;
                    }
        }
        c += (blockIdx.y * side + firstRow) * packsInRow + blockIdx.x * side / 4 + firstPack;
#pragma unroll
        for(int row = 0; row != 8; ++row, c += packsInRow)
        {
            c[0] = sums[row][0];
            c[16] = sums[row][1];
        }
    }

    inline void multiply(int n, float* c, float const* a, float const* b)
    {
        multiplyKernel<<<dim3{blocksFor(n, side), blocksFor(n, side)}, 256, 0, stream()>>>(
            n, reinterpret_cast<float4*>(c), reinterpret_cast<float4 const*>(a), reinterpret_cast<float4 const*>(b));
    }

#ifdef BENCH_WITH_CUBLAS
    //! In plain fp32, which is cuBLAS's default. It reads columns, so the factors change places.
    inline void multiplyByCublas(int n, float* c, float const* a, float const* b)
    {
        static cublasHandle_t handle = nullptr;
        float const one = 1;
        float const zero = 0;
        if((handle == nullptr && cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
           || cublasSetStream(handle, stream()) != CUBLAS_STATUS_SUCCESS
           || cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n)
                  != CUBLAS_STATUS_SUCCESS)
            throw std::runtime_error{"cuBLAS has failed"};
    }
#endif
}
