// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Kernels as people write them for a GPU, with 256 threads a block. Each has its twin in OpenCL C beside it.

#include <alpaka/alpaka.hpp>

#include <algorithm>

namespace bench::gpuStyle
{
    using namespace alpaka;

    inline constexpr int blockThreads = 256;
    inline constexpr int tile = 16;

    struct Scale
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                int const i = get_global_id(0);
                if(i < n)
                    out[i] = 3.f * in[i];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            int const i = getIdx<Grid, Threads>(acc).x();
            if(i < n)
                out[i] = 3.F * in[i];
        }
    };

    struct GridStrideScale
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                for(int i = get_global_id(0); i < n; i += get_global_size(0))
                    out[i] = 3.f * in[i];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            for(int i = getIdx<Grid, Threads>(acc).x(); i < n; i += getWorkDiv<Grid, Threads>(acc).x())
                out[i] = 3.F * in[i];
        }
    };

    struct Stencil
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                int const y = get_global_id(1), x = get_global_id(0), i = y * n + x;
                if(y > 0 && y < n - 1 && x > 0 && x < n - 1)
                    out[i] = 0.25f * (in[i - n] + in[i - 1] + in[i + 1] + in[i + n]);
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto const [y, x] = getIdx<Grid, Threads>(acc);
            int const i = y * n + x;
            if(y > 0 && y < n - 1 && x > 0 && x < n - 1)
                out[i] = 0.25F * (in[i - n] + in[i - 1] + in[i + 1] + in[i + n]);
        }
    };

    //! Multiplies the two matrices that follow each other in `in`.
    struct Gemm
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local float left[16][16], right[16][16];
                int const ty = get_local_id(1), tx = get_local_id(0), y = get_global_id(1), x = get_global_id(0);
                float sum = 0;
                for(int start = 0; start < n; start += 16)
                {
                    left[ty][tx] = in[y * n + start + tx];
                    right[ty][tx] = in[(n + start + ty) * n + x];
                    barrier(CLK_LOCAL_MEM_FENCE);
                    for(int k = 0; k < 16; ++k)
                        sum += left[ty][k] * right[k][tx];
                    barrier(CLK_LOCAL_MEM_FENCE);
                }
                out[y * n + x] = sum;
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto& left = declareSharedVar<float[tile][tile], 0>(acc);
            auto& right = declareSharedVar<float[tile][tile], 1>(acc);
            auto const [ty, tx] = getIdx<Block, Threads>(acc);
            auto const [y, x] = getIdx<Grid, Threads>(acc);
            float sum = 0;
            for(int start = 0; start < n; start += tile)
            {
                left[ty][tx] = in[y * n + start + tx];
                right[ty][tx] = in[(n + start + ty) * n + x];
                syncBlockThreads(acc);
                for(int k = 0; k < tile; ++k)
                    sum += left[ty][k] * right[k][tx];
                syncBlockThreads(acc);
            }
            out[y * n + x] = sum;
        }
    };

    struct Transpose
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local float square[16][17];
                int const ty = get_local_id(1), tx = get_local_id(0), by = get_group_id(1), bx = get_group_id(0);
                square[ty][tx] = in[(by * 16 + ty) * n + bx * 16 + tx];
                barrier(CLK_LOCAL_MEM_FENCE);
                out[(bx * 16 + ty) * n + by * 16 + tx] = square[tx][ty];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto& square = declareSharedVar<float[tile][tile + 1], 0>(acc);
            auto const [ty, tx] = getIdx<Block, Threads>(acc);
            auto const [by, bx] = getIdx<Grid, Blocks>(acc);
            square[ty][tx] = in[(by * tile + ty) * n + bx * tile + tx];
            syncBlockThreads(acc);
            out[(bx * tile + ty) * n + by * tile + tx] = square[tx][ty];
        }
    };

    //! The other common form: 8 rows of 32 threads move a tile of 32 x 32.
    struct WideTranspose
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local float square[32][33];
                int const ty = get_local_id(1), tx = get_local_id(0), by = get_group_id(1), bx = get_group_id(0);
                for(int row = 0; row < 32; row += 8)
                    square[row + ty][tx] = in[(by * 32 + row + ty) * n + bx * 32 + tx];
                barrier(CLK_LOCAL_MEM_FENCE);
                for(int row = 0; row < 32; row += 8)
                    out[(bx * 32 + row + ty) * n + by * 32 + tx] = square[tx][row + ty];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto& square = declareSharedVar<float[32][33], 0>(acc);
            auto const [ty, tx] = getIdx<Block, Threads>(acc);
            auto const [by, bx] = getIdx<Grid, Blocks>(acc);
            for(int row = 0; row < 32; row += 8)
                square[row + ty][tx] = in[(by * 32 + row + ty) * n + bx * 32 + tx];
            syncBlockThreads(acc);
            for(int row = 0; row < 32; row += 8)
                out[(bx * 32 + row + ty) * n + by * 32 + tx] = square[tx][row + ty];
        }
    };

    //! One sum for each block.
    struct TreeReduction
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local float sums[256];
                int const t = get_local_id(0), i = get_global_id(0);
                sums[t] = i < n ? in[i] : 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                for(int stride = 128; stride > 0; stride /= 2)
                {
                    if(t < stride)
                        sums[t] += sums[t + stride];
                    barrier(CLK_LOCAL_MEM_FENCE);
                }
                if(t == 0)
                    out[get_group_id(0)] = sums[0];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto& sums = declareSharedVar<float[blockThreads], 0>(acc);
            int const t = getIdx<Block, Threads>(acc).x();
            int const i = getIdx<Grid, Threads>(acc).x();
            sums[t] = i < n ? in[i] : 0;
            syncBlockThreads(acc);
            for(int stride = blockThreads / 2; stride > 0; stride /= 2)
            {
                if(t < stride)
                    sums[t] += sums[t + stride];
                syncBlockThreads(acc);
            }
            if(t == 0)
                out[getIdx<Grid, Blocks>(acc).x()] = sums[0];
        }
    };

    //! The same sums by shuffles, which OpenCL 1.2 lacks.
    struct ShuffleReduction
    {
        static constexpr char const* twin = TreeReduction::twin;

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            constexpr int lanes = warp::getSizeCompileTime<TAcc>();
            auto const sumOfWarp = [&](float value)
            {
                for(unsigned delta = lanes / 2; delta > 0; delta /= 2)
                    value += warp::shfl_down(acc, value, delta);
                return value;
            };
            auto& sums = declareSharedVar<float[blockThreads / lanes], 0>(acc);
            int const t = getIdx<Block, Threads>(acc).x();
            int const i = getIdx<Grid, Threads>(acc).x();
            float const part = sumOfWarp(i < n ? in[i] : 0);
            if(t % lanes == 0)
                sums[t / lanes] = part;
            syncBlockThreads(acc);
            if(t >= lanes)
                return;
            float const total = sumOfWarp(t < blockThreads / lanes ? sums[t] : 0);
            if(t == 0)
                out[getIdx<Grid, Blocks>(acc).x()] = total;
        }
    };

    //! The inclusive scan within each block, by doubling distances.
    struct BlockScan
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local float sums[256];
                int const t = get_local_id(0), i = get_global_id(0);
                sums[t] = i < n ? in[i] : 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                for(int distance = 1; distance < 256; distance *= 2)
                {
                    float const earlier = t >= distance ? sums[t - distance] : 0;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    sums[t] += earlier;
                    barrier(CLK_LOCAL_MEM_FENCE);
                }
                if(i < n)
                    out[i] = sums[t];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto& sums = declareSharedVar<float[256], 0>(acc);
            int const t = getIdx<Block, Threads>(acc).x();
            int const i = getIdx<Grid, Threads>(acc).x();
            sums[t] = i < n ? in[i] : 0;
            syncBlockThreads(acc);
            for(int distance = 1; distance < 256; distance *= 2)
            {
                float const earlier = t >= distance ? sums[t - distance] : 0;
                syncBlockThreads(acc);
                sums[t] += earlier;
                syncBlockThreads(acc);
            }
            if(i < n)
                out[i] = sums[t];
        }
    };

    //! Sorts the values of each block.
    struct BitonicSort
    {
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local float keys[256];
                int const t = get_local_id(0), i = get_global_id(0);
                keys[t] = i < n ? in[i] : 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                for(int size = 2; size <= 256; size *= 2)
                    for(int distance = size / 2; distance > 0; distance /= 2)
                    {
                        int const other = t ^ distance;
                        if(other > t && (keys[t] > keys[other]) == ((t & size) == 0))
                        {
                            float const key = keys[t];
                            keys[t] = keys[other];
                            keys[other] = key;
                        }
                        barrier(CLK_LOCAL_MEM_FENCE);
                    }
                if(i < n)
                    out[i] = keys[t];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto& keys = declareSharedVar<float[256], 0>(acc);
            int const t = getIdx<Block, Threads>(acc).x();
            int const i = getIdx<Grid, Threads>(acc).x();
            keys[t] = i < n ? in[i] : 0;
            syncBlockThreads(acc);
            for(int size = 2; size <= 256; size *= 2)
                for(int distance = size / 2; distance > 0; distance /= 2)
                {
                    int const other = t ^ distance;
                    if(other > t && (keys[t] > keys[other]) == ((t & size) == 0))
                    {
                        float const key = keys[t];
                        keys[t] = keys[other];
                        keys[other] = key;
                    }
                    syncBlockThreads(acc);
                }
            if(i < n)
                out[i] = keys[t];
        }
    };

    //! A tile with its halo, clamped at the edges. The weights are the first 25 values of `in`.
    struct Convolution
    {
        static constexpr int radius = 2;
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local float patch[20][20];
                int const ty = get_local_id(1), tx = get_local_id(0), y = get_global_id(1), x = get_global_id(0);
                for(int row = ty; row < 20; row += 16)
                    for(int column = tx; column < 20; column += 16)
                        patch[row][column] = in[clamp(y - ty + row - 2, 0, n - 1) * n + clamp(x - tx + column - 2, 0, n - 1)];
                barrier(CLK_LOCAL_MEM_FENCE);
                float sum = 0;
                for(int dy = 0; dy < 5; ++dy)
                    for(int dx = 0; dx < 5; ++dx)
                        sum += in[dy * 5 + dx] * patch[ty + dy][tx + dx];
                out[y * n + x] = sum;
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            auto& patch = declareSharedVar<float[20][20], 0>(acc);
            auto const [ty, tx] = getIdx<Block, Threads>(acc);
            auto const [y, x] = getIdx<Grid, Threads>(acc);
            for(int row = ty; row < 20; row += 16)
                for(int column = tx; column < 20; column += 16)
                    patch[row][column]
                        = in[std::clamp(y - ty + row - 2, 0, n - 1) * n + std::clamp(x - tx + column - 2, 0, n - 1)];
            syncBlockThreads(acc);
            float sum = 0;
            for(int dy = 0; dy < 5; ++dy)
                for(int dx = 0; dx < 5; ++dx)
                    sum += in[dy * 5 + dx] * patch[ty + dy][tx + dx];
            out[y * n + x] = sum;
        }
    };

    //! Each block counts 16 values a thread, all in [0, 256), and writes its 256 bins.
    struct Histogram
    {
        static constexpr int valuesPerThread = 16;
        static constexpr char const* twin = R"(
            kernel void twin(int n, global float* restrict out, global float const* restrict in)
            {
                local int bins[256];
                int const t = get_local_id(0), first = get_group_id(0) * 4096;
                bins[t] = 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                for(int i = first + t; i < min(first + 4096, n); i += 256)
                    atomic_add(&bins[(int) in[i]], 1);
                barrier(CLK_LOCAL_MEM_FENCE);
                out[get_global_id(0)] = bins[t];
            })";

        ALPAKA_FN_ACC void operator()(auto const& acc, int n, float* __restrict__ out, float const* __restrict__ in)
            const
        {
            constexpr int share = valuesPerThread * blockThreads;
            auto& bins = declareSharedVar<int[blockThreads], 0>(acc);
            int const t = getIdx<Block, Threads>(acc).x();
            int const first = getIdx<Grid, Blocks>(acc).x() * share;
            bins[t] = 0;
            syncBlockThreads(acc);
            for(int i = first + t; i < std::min(first + share, n); i += blockThreads)
                atomicAdd(acc, &bins[static_cast<int>(in[i])], 1, hierarchy::Threads{});
            syncBlockThreads(acc);
            out[getIdx<Grid, Threads>(acc).x()] = static_cast<float>(bins[t]);
        }
    };
}
