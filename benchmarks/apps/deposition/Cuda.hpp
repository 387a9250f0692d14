// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../CudaTwin.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cub/device/device_radix_sort.cuh>
#include <memory>

// NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result): a GPU computes offsets faster in 32 bits
namespace twin::deposition
{
    inline constexpr int threads = 256;
    inline constexpr int tileSide = 8;
    inline constexpr int nodeSide = tileSide + 1;
    inline constexpr int nodeCount = nodeSide * nodeSide * nodeSide;

    static __global__ void label(
        int n,
        std::uint16_t* __restrict__ tiles,
        int* __restrict__ order,
        float4 const* __restrict__ particles,
        int across)
    {
        if(int const i = threadInGrid(); i < n)
        {
            float4 const p = particles[i];
            auto const tileOf = [](float position) { return static_cast<unsigned>(position) / tileSide; };
            tiles[i] = static_cast<std::uint16_t>((tileOf(p.z) * across + tileOf(p.y)) * across + tileOf(p.x));
            order[i] = i;
        }
    }

    static __global__ void findStarts(
        int tileCount,
        int* __restrict__ starts,
        std::uint16_t const* __restrict__ sorted,
        int n)
    {
        int const tile = threadInGrid();
        if(tile > tileCount)
            return;
        int start = 0;
        for(int step = 1 << (31 - __clz(n)); step != 0; step /= 2)
            if(step <= n - start && sorted[start + step - 1] < tile)
                start += step;
        starts[tile] = start;
    }

    static __global__ void __launch_bounds__(threads) depositTile(
        float* __restrict__ grid,
        float4 const* __restrict__ particles,
        int const* __restrict__ order,
        int const* __restrict__ starts)
    {
        __shared__ float nodes[nodeCount];
        for(unsigned i = threadIdx.x; i < nodeCount; i += threads)
            nodes[i] = 0;
        __syncthreads();

        unsigned const tile = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        for(int i = starts[tile] + static_cast<int>(threadIdx.x), end = starts[tile + 1]; i < end; i += threads)
        {
            float4 const p = particles[order[i]];
            uint3 const cell{static_cast<unsigned>(p.x), static_cast<unsigned>(p.y), static_cast<unsigned>(p.z)};
            float3 const upper{p.x - truncf(p.x), p.y - truncf(p.y), p.z - truncf(p.z)};
            float* const first
                = nodes + (cell.z % tileSide * nodeSide + cell.y % tileSide) * nodeSide + cell.x % tileSide;
            for(int z = 0; z != 2; ++z)
                for(int y = 0; y != 2; ++y)
                {
                    float const share = p.w * (z != 0 ? upper.z : 1 - upper.z) * (y != 0 ? upper.y : 1 - upper.y);
                    atomicAdd(&first[(z * nodeSide + y) * nodeSide], share * (1 - upper.x));
                    atomicAdd(&first[(z * nodeSide + y) * nodeSide + 1], share * upper.x);
                }
        }
        __syncthreads();

        unsigned const side = gridDim.x * tileSide;
        auto const wrapped = [&](unsigned node) { return node == side ? 0 : node; };
        for(unsigned i = threadIdx.x; i < nodeCount; i += threads)
        {
            unsigned const z = wrapped(blockIdx.z * tileSide + i / (nodeSide * nodeSide));
            unsigned const y = wrapped(blockIdx.y * tileSide + i / nodeSide % nodeSide);
            unsigned const x = wrapped(blockIdx.x * tileSide + i % nodeSide);
            atomicAdd(&grid[(z * side + y) * side + x], nodes[i]);
        }
    }

    //! It sorts with CUB, by the bits that a tile's number has. All memory is allocated beforehand.
    class Depositor
    {
    public:
        Depositor(int side, int n)
            : m_across(side / tileSide)
            , m_tileCount(m_across * m_across * m_across)
            , m_n(n)
            , m_tiles(allocate<std::uint16_t>(std::size_t{2} * n))
            , m_order(allocate<int>(std::size_t{2} * n))
            , m_starts(allocate<int>(m_tileCount + 1))
        {
            sort();
            m_scratch = allocate<char>(m_scratchBytes);
        }

        //! `particles` has four floats for each.
        void deposit(float* grid, float const* particles)
        {
            auto const* const packed = reinterpret_cast<float4 const*>(particles);
            label<<<blocksFor(m_n, threads), threads, 0, stream()>>>(
                m_n, m_tiles.get(), m_order.get(), packed, m_across);
            auto const [tiles, order] = sort();
            findStarts<<<blocksFor(m_tileCount + 1, threads), threads, 0, stream()>>>(
                m_tileCount, m_starts.get(), tiles, m_n);
            depositTile<<<dim3(m_across, m_across, m_across), threads, 0, stream()>>>(
                grid, packed, order, m_starts.get());
        }

    private:
        //! Without scratch memory, it only finds out how much it needs.
        std::pair<std::uint16_t const*, int const*> sort()
        {
            cub::DoubleBuffer tiles{m_tiles.get(), m_tiles.get() + m_n};
            cub::DoubleBuffer order{m_order.get(), m_order.get() + m_n};
            auto const bits = static_cast<int>(std::bit_width(m_tileCount - 1U));
            check(
                cub::DeviceRadixSort::SortPairs(m_scratch.get(), m_scratchBytes, tiles, order, m_n, 0, bits, stream()));
            return {tiles.Current(), order.Current()};
        }

        int m_across;
        int m_tileCount;
        int m_n;
        std::shared_ptr<std::uint16_t> m_tiles;
        std::shared_ptr<int> m_order;
        std::shared_ptr<int> m_starts;
        std::shared_ptr<char> m_scratch;
        std::size_t m_scratchBytes = 0;
    };
}

// NOLINTEND(bugprone-implicit-widening-of-multiplication-result)
