// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Cloud-in-cell deposition of charges onto a periodic grid. The particles are sorted by tile. A block then adds those
//! of one tile up in shared memory, and adds the result to the grid, where it overlaps its neighbours'.

#include <alpaka/parallel.hpp>

#include <cstdint>

namespace deposition
{
    using Node = alpaka::Vec<alpaka::DimInt<3>, int>;
    using Grid = alpaka::Span<float, 3>;
    using TileNumber = std::uint16_t;

    //! Its position counts cells.
    struct alignas(16) Particle
    {
        float x, y, z, charge;
    };

    using Particles = alpaka::Span<Particle const>;

    inline constexpr int tileSide = 8;

    ALPAKA_FN_ACC inline Node cellOf(Particle const& particle)
    {
        return {static_cast<int>(particle.z), static_cast<int>(particle.y), static_cast<int>(particle.x)};
    }

    struct Label
    {
        ALPAKA_FN_ACC void operator()(
            int i,
            alpaka::Span<TileNumber> tiles,
            alpaka::Span<int> order,
            Particles particles,
            int across) const
        {
            Node const tile = cellOf(particles[i]) / tileSide;
            tiles[i] = static_cast<TileNumber>((tile.z() * across + tile.y()) * across + tile.x());
            order[i] = i;
        }
    };

    struct FindStart
    {
        ALPAKA_FN_ACC void operator()(int tile, alpaka::Span<int> starts, alpaka::Span<TileNumber const> sorted) const
        {
            int low = 0;
            for(auto high = static_cast<int>(sorted.size()); low != high;)
                if(int const middle = low + (high - low) / 2; sorted[middle] < tile)
                    low = middle + 1;
                else
                    high = middle;
            starts[tile] = low;
        }
    };

    template<int TThreads>
    struct DepositTile
    {
        static constexpr int side = tileSide + 1;

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            Grid grid,
            Particles particles,
            alpaka::Span<int const> order,
            alpaka::Span<int const> starts) const
        {
            auto& nodes = alpaka::declareSharedVar<float[side * side * side], __COUNTER__>(acc);
            int const tile = alpaka::getIdx<alpaka::Grid, alpaka::Blocks>(acc)[0];
            int const thread = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
            auto const gridSide = static_cast<int>(grid.extent(0));
            Node const corner = alpaka::mapIdx<3>(alpaka::Vec{tile}, Node::all(gridSide / tileSide)) * tileSide;
            for(int i = thread; i < side * side * side; i += TThreads)
                nodes[i] = 0;
            alpaka::syncBlockThreads(acc);

            for(int i = starts[tile] + thread, end = starts[tile + 1]; i < end; i += TThreads)
            {
                Particle const particle = particles[order[i]];
                Node const cell = cellOf(particle);
                Node const inTile = cell - corner;
                float* const first = nodes + (inTile.z() * side + inTile.y()) * side + inTile.x();
                ALPAKA_UNROLL()
                for(int node = 0; node != 8; ++node)
                {
                    auto const weight = [](float beyond, int isUpper) { return isUpper != 0 ? beyond : 1 - beyond; };
                    float const share = particle.charge * weight(particle.z - static_cast<float>(cell.z()), node / 4)
                                      * weight(particle.y - static_cast<float>(cell.y()), node / 2 % 2)
                                      * weight(particle.x - static_cast<float>(cell.x()), node % 2);
                    int const offset = (node / 4 * side + node / 2 % 2) * side + node % 2;
                    alpaka::atomicAdd(acc, first + offset, share, alpaka::hierarchy::Threads{});
                }
            }
            alpaka::syncBlockThreads(acc);

            for(int i = thread; i < side * side * side; i += TThreads)
            {
                Node node = corner + alpaka::mapIdx<3>(alpaka::Vec{i}, Node::all(side));
                for(int& coordinate : node)
                    coordinate = coordinate == gridSide ? 0 : coordinate;
                alpaka::atomicAdd(acc, &grid[node], nodes[i], alpaka::hierarchy::Blocks{});
            }
        }
    };

    //! Adds to `grid`. \pre It is a cube of at most 40 whole tiles a side.
    template<typename TTag>
    void deposit(alpaka::Executor<TTag> const& ex, Grid grid, Particles particles)
    {
        auto const n = static_cast<int>(particles.size());
        int const across = static_cast<int>(grid.extent(0)) / tileSide;
        int const tileCount = across * across * across;
        auto tiles = alpaka::alloc<TileNumber>(ex, n);
        auto order = alpaka::alloc<int>(ex, n);
        auto starts = alpaka::alloc<int>(ex, tileCount + 1);

        alpaka::forEach(ex, n, Label{}, tiles, order, particles, across);
        alpaka::sortByKey(ex, tiles, order, alpaka::KeysBelow{tileCount});
        alpaka::forEach(ex, tileCount + 1, FindStart{}, starts, tiles);
        constexpr int threads = alpaka::hasWarps<TTag> ? 256 : 1;
        alpaka::launch(ex, tileCount, threads, DepositTile<threads>{}, grid, particles, order, starts);
    }
}
