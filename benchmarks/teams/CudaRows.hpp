// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Softmax and layer normalisation in CUDA, for rows whose length is a multiple of 4. A row is read once, 16 bytes at a
//! time, and stays on the chip: in the registers of some lanes, a block or a cluster, and in shared memory too if it
//! must. A row may also be read twice. Each length gets whichever of all these forms was fastest just now.

#include "../apps/CudaTwin.hpp"
#include "RowProblem.hpp"

#include <cooperative_groups.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

namespace twin::rows
{
    enum class Scope
    {
        Lanes,
        Block,
        Cluster
    };

    //! The threads that share a row.
    template<Scope TScope>
    struct Group
    {
        int width;

        //! `TSlot` differs between the calls of a kernel.
        template<int TSlot, typename TOp>
        __device__ float reduce(float value, float identity, TOp op) const
        {
            auto const amongLanes = [&](float own, int lanes)
            {
#pragma unroll
                for(int distance = 1; distance < 32; distance *= 2)
                    if(distance < lanes)
                        own = op(own, __shfl_xor_sync(~0U, own, distance));
                return own;
            };
            if constexpr(TScope == Scope::Lanes)
                return amongLanes(value, width);
            else
            {
                __shared__ float ofWarps[32];
                unsigned const lane = threadIdx.x % 32;
                value = amongLanes(value, 32);
                if(lane == 0)
                    ofWarps[threadIdx.x / 32] = value;
                __syncthreads();
                value = amongLanes(lane < blockDim.x / 32 ? ofWarps[lane] : identity, 32);
#if __CUDA_ARCH__ >= 900
                if constexpr(TScope == Scope::Cluster)
                {
                    __shared__ float ofBlocks[16];
                    auto const cluster = cooperative_groups::this_cluster();
                    if constexpr(TSlot == 0) // Only a block that has started can be written to.
                        asm volatile("barrier.cluster.wait;" ::: "memory");
                    if(threadIdx.x < cluster.num_blocks())
                        cluster.map_shared_rank(ofBlocks, threadIdx.x)[cluster.block_rank()] = value;
                    cluster.sync();
                    value = amongLanes(lane % 16 < cluster.num_blocks() ? ofBlocks[lane % 16] : identity, 16);
                }
#endif
                return value;
            }
        }

        template<int TSlot>
        __device__ float sum(float value) const
        {
            return reduce<TSlot>(value, 0, [](float a, float b) { return a + b; });
        }

        template<int TSlot>
        __device__ float max(float value) const
        {
            return reduce<TSlot>(value, -INFINITY, [](float a, float b) { return fmaxf(a, b); });
        }
    };

    __device__ inline float sumOf(float4 x)
    {
        return (x.x + x.y) + (x.z + x.w);
    }

    __device__ inline float maxOf(float4 x)
    {
        return fmaxf(fmaxf(x.x, x.y), fmaxf(x.z, x.w));
    }

    template<typename TFunction>
    __device__ float4 mapped(float4 x, TFunction f)
    {
        return {f(x.x), f(x.y), f(x.z), f(x.w)};
    }

    //! `each(f)` calls `f(x, column)` with this thread's quads. Where they are kept, `x` may be changed.
    struct Softmax
    {
        template<bool TKept>
        __device__ static void run(auto group, Problem const& /* problem */, auto each, float4* out)
        {
            float top = -INFINITY;
            float sum = 0;
            auto const shifted = [&](float x) { return expf(x - top); };
            if constexpr(TKept)
            {
                each([&](float4 x, int) { top = fmaxf(top, maxOf(x)); });
                top = group.template max<0>(top);
                each([&](float4& x, int) { sum += sumOf(x = mapped(x, shifted)); });
            }
            else
            {
                each(
                    [&](float4 x, int)
                    {
                        float const before = top;
                        top = fmaxf(top, maxOf(x));
                        sum = sum * shifted(before) + sumOf(mapped(x, shifted));
                    });
                float const own = top;
                top = group.template max<0>(top);
                sum *= shifted(own);
            }
            float const scale = 1 / group.template sum<1>(sum);
            each([&](float4 x, int at)
                 { out[at] = mapped(x, [&](float v) { return (TKept ? v : shifted(v)) * scale; }); });
        }
    };

    struct LayerNorm
    {
        template<bool TKept>
        __device__ static void run(auto group, Problem const& problem, auto each, float4* out)
        {
            float const share = 1 / static_cast<float>(problem.length);
            float sum = 0;
            float squares = 0;
            float mean = 0;
            auto const deviation = [&](float x) { return (x - mean) * (x - mean); };
            each(
                [&](float4 x, int)
                {
                    sum += sumOf(x);
                    squares += TKept ? 0 : sumOf(mapped(x, deviation));
                });
            mean = share * group.template sum<0>(sum);
            if constexpr(TKept)
                each([&](float4 x, int) { squares += sumOf(mapped(x, deviation)); });
            float const scale = rsqrtf(share * group.template sum<1>(squares) - (TKept ? 0 : mean * mean) + 1e-5F);
            each(
                [&](float4 x, int at)
                {
                    float4 const g = __ldg(reinterpret_cast<float4 const*>(problem.gain) + at);
                    float4 const b = __ldg(reinterpret_cast<float4 const*>(problem.bias) + at);
                    x = mapped(x, [&](float v) { return (v - mean) * scale; });
                    out[at] = {x.x * g.x + b.x, x.y * g.y + b.y, x.z * g.z + b.z, x.w * g.w + b.w};
                });
        }
    };

    inline constexpr int registerQuads = 16;

    //! Each thread keeps `TQuads` times four values. With 0 it reads the row again instead.
    template<typename TOp, Scope TScope, int TQuads>
    __global__ void __launch_bounds__(TQuads > 8 ? 512 : 1024) kernel(Problem const problem, int widthBits)
    {
#if __CUDA_ARCH__ >= 900
        if constexpr(TScope == Scope::Cluster)
            asm volatile("barrier.cluster.arrive.relaxed;");
#endif
        int const width = 1 << widthBits;
        int const row = threadInGrid() >> widthBits;
        int const first = threadInGrid() & (width - 1);
        int const quads = row < problem.rows ? problem.length / 4 : 0;
        auto const* const in = reinterpret_cast<float4 const*>(problem.in) + std::ptrdiff_t{row} * quads;
        auto* const out = reinterpret_cast<float4*>(problem.out) + std::ptrdiff_t{row} * quads;
        if constexpr(TQuads == 0)
        {
            auto const each = [&](auto f)
            {
#pragma unroll 4
                for(int at = first; at < quads; at += width)
                    f(__ldg(in + at), at);
            };
            TOp::template run<false>(Group<TScope>{width}, problem, each, out);
        }
        else
        {
            extern __shared__ float4 spilled[];
            float4 kept[TQuads < registerQuads ? TQuads : registerQuads];
            auto const each = [&](auto f)
            {
#pragma unroll
                for(int k = 0; k != TQuads; ++k)
                    if(int const at = first + k * width; at < quads)
                        f(k < registerQuads ? kept[k % registerQuads]
                                            : spilled[(k - registerQuads) * 512 + threadIdx.x],
                          at);
            };
            each([&](float4& x, int at) { x = __ldg(in + at); });
            TOp::template run<true>(Group<TScope>{width}, problem, each, out);
        }
    }

    template<typename TOp, int TQuads>
    void addCandidates(std::vector<Launch>& candidates, Problem const& problem)
    {
        int const quads = problem.length / 4;
        for(int bits = 0; bits <= 14; ++bits)
            for(int const threads : {64, 128, 256, 512, 1024})
            {
                int const width = 1 << bits;
                bool const covers = TQuads == 0 ? width >= 512 && width * 8 <= quads
                                                : width * TQuads >= quads && width * TQuads < 2 * quads;
                bool const fits
                    = width <= 32 ? threads == 128 || threads == 256 : width >= threads && width <= 16 * threads;
                if(!covers || !fits || (TQuads > 8 && threads > 512))
                    continue;
                auto* const entry = width <= 32      ? kernel<TOp, Scope::Lanes, TQuads>
                                  : width == threads ? kernel<TOp, Scope::Block, TQuads>
                                                     : kernel<TOp, Scope::Cluster, TQuads>;
                int const sharedBytes = std::max(TQuads - registerQuads, 0) * 512 * 16;
                cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes);
                cudaFuncSetAttribute(entry, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
                candidates.emplace_back(
                    [=]
                    {
                        cudaLaunchAttribute cluster{};
                        cluster.id = cudaLaunchAttributeClusterDimension;
                        cluster.val.clusterDim = {static_cast<unsigned>(width / threads), 1, 1};
                        cudaLaunchConfig_t const config{
                            blocksFor(problem.rows * width, threads),
                            static_cast<unsigned>(threads),
                            static_cast<std::size_t>(sharedBytes),
                            stream(),
                            &cluster,
                            width > threads ? 1U : 0U};
                        cudaLaunchKernelEx(&config, entry, problem, bits);
                    });
            }
    }

    //! The time of a few launches, or infinity if the device refuses them.
    inline double secondsOf(Launch const& launch)
    {
        launch();
        if(cudaGetLastError() != cudaSuccess)
            return std::numeric_limits<double>::infinity();
        finish();
        auto const start = std::chrono::steady_clock::now();
        for(int repeat = 0; repeat != 4; ++repeat)
            launch();
        finish();
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    template<typename TOp>
    Launch fastest(Problem const& problem)
    {
        std::vector<Launch> candidates;
        [&]<int... TQuads>(std::integer_sequence<int, TQuads...>)
        {
            (addCandidates<TOp, TQuads>(candidates, problem), ...);
        }(std::integer_sequence<int, 0, 1, 2, 4, 8, 16, 32>{});
        std::vector<double> seconds(candidates.size());
        std::ranges::transform(candidates, seconds.begin(), secondsOf);
        return candidates.at(static_cast<std::size_t>(std::ranges::min_element(seconds) - seconds.begin()));
    }

    inline Launch softmax(Problem const& problem)
    {
        return fastest<Softmax>(problem);
    }

    inline Launch layerNorm(Problem const& problem)
    {
        return fastest<LayerNorm>(problem);
    }
}
