// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../CudaTwin.hpp"

#include <cstddef>

#ifdef BENCH_WITH_CUBLAS
#    include <cublas_v2.h>
#endif

// NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result): a GPU computes offsets faster in 32 bits
namespace twin::gemm
{
    inline constexpr int side = 128;
    inline constexpr int depth = 16;
    inline constexpr int packs = 2; //!< A thread sums 8 rows of this many float4.
    inline constexpr int across = side / 4 / packs;
    inline constexpr int threads = side / 8 * across;
    inline constexpr int loads = side * depth / 4 / threads;

    //! The next tiles wait in registers while the block works on those in shared memory.
    static __global__ void __launch_bounds__(threads, 2)
        multiplyKernel(int n, float4* __restrict__ c, float4 const* __restrict__ a, float4 const* __restrict__ b)
    {
        __shared__ __align__(16) float tileA[2][depth][side + 4];
        __shared__ float4 tileB[2][depth][side / 4];
        unsigned const thread = threadIdx.x;
        uint2 const inA{thread % (depth / 4), thread / (depth / 4)};
        uint2 const inB{thread % (side / 4), thread / (side / 4)};
        uint2 const inC{thread % across, thread / across * 8};
        unsigned const packsInRow = n / 4;
        a += (blockIdx.y * side + inA.y) * packsInRow + inA.x;
        b += inB.y * packsInRow + blockIdx.x * side / 4 + inB.x;

        float4 sums[8][packs] = {};
        float4 nextA[loads];
        float4 nextB[loads];
        auto const fetch = [&]
        {
            for(int i = 0; i != loads; ++i)
            {
                nextA[i] = a[side / loads * i * packsInRow];
                nextB[i] = b[depth / loads * i * packsInRow];
            }
            a += depth / 4;
            b += depth * packsInRow;
        };
        fetch();
        for(int done = 0, stage = 0; done != n; stage ^= 1)
        {
            for(int i = 0; i != loads; ++i)
            {
                unsigned const row = inA.y + side / loads * i;
                tileA[stage][4 * inA.x][row] = nextA[i].x;
                tileA[stage][4 * inA.x + 1][row] = nextA[i].y;
                tileA[stage][4 * inA.x + 2][row] = nextA[i].z;
                tileA[stage][4 * inA.x + 3][row] = nextA[i].w;
                tileB[stage][inB.y + depth / loads * i][inB.x] = nextB[i];
            }
            __syncthreads();
            if(done += depth; done != n)
                fetch();
#pragma unroll
            for(int k = 0; k != depth; ++k)
#pragma unroll
                for(int row = 0; row != 8; ++row)
#pragma unroll
                    for(int pack = 0; pack != packs; ++pack)
                    {
                        float const left = tileA[stage][k][inC.y + row];
                        float4 const right = tileB[stage][k][inC.x + across * pack];
                        sums[row][pack].x += left * right.x;
                        sums[row][pack].y += left * right.y;
                        sums[row][pack].z += left * right.z;
                        sums[row][pack].w += left * right.w;
                    }
        }
        c += (blockIdx.y * side + inC.y) * packsInRow + blockIdx.x * side / 4 + inC.x;
#pragma unroll
        for(int row = 0; row != 8; ++row, c += packsInRow)
            for(int pack = 0; pack != packs; ++pack)
                c[across * pack] = sums[row][pack];
    }

    inline void multiply(int n, float* c, float const* a, float const* b)
    {
        multiplyKernel<<<dim3{blocksFor(n, side), blocksFor(n, side)}, threads, 0, stream()>>>(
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

// NOLINTEND(bugprone-implicit-widening-of-multiplication-result)
