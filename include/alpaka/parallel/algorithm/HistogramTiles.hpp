// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `histogram` on the back ends with warps.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/BinIndex.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/HistogramCache.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/algorithm/TransformTiles.hpp>

#include <cstddef>

namespace alpaka::detail
{
    inline constexpr unsigned sharedBanks = 32;

    //! Calls `visit(warpTile)` for the caller's part of each of the block's tiles.
    template<typename TTile, typename TAcc, typename T, typename TVisit>
    ALPAKA_FN_ACC void visitOwnTiles(TAcc const& acc, Span<T const> in, TVisit const& visit)
    {
        auto const self = coordsIn<TTile::threads>(acc);
        std::size_t const block = getIdx<Grid, Blocks>(acc)[0];
        std::size_t const blocks = getWorkDiv<Grid, Blocks>(acc)[0];
        for(auto first = block * TTile::size; first < in.size(); first += blocks * TTile::size)
            visitTile<TTile, TAcc, Unpacked<TTile>>(self, first, in.size(), TTile::isAligned(in.data()), visit);
    }

    //! Each bin has `copies` counters side by side in shared memory, so that lanes rarely conflict in a bank.
    //! A grid of one block overwrites `bins`, and a larger one adds to them.
    template<typename TTile, unsigned TCounters>
    struct CountInSharedMemory
    {
        template<typename TAcc, typename TCounter, typename T, typename TBinOf>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            TCounter* bins,
            unsigned binCount,
            unsigned copies,
            Span<T const> in,
            TBinOf const& binOf) const
        {
            unsigned const thread = coordsIn<TTile::threads>(acc).thread;
            // One more bin takes the elements that have none, which is cheaper than a branch.
            unsigned* const counters = declareSharedVar<unsigned[TCounters + sharedBanks], 0>(acc);
            for(unsigned counter = thread; counter < (binCount + 1) * copies; counter += TTile::threads)
                counters[counter] = 0;
            syncBlockThreads(acc);

            unsigned* const own = counters + (thread & (copies - 1));
            auto const count = [&](T const& value)
            {
                auto const bin = binIndex<unsigned>(binOf, value);
                atomicAdd(
                    acc,
                    own + (bin < binCount ? static_cast<unsigned>(bin) : binCount) * copies,
                    1,
                    hierarchy::Threads{});
            };
            auto const countWarpTile = [&](auto const& warpTile)
            {
                auto const items = warpTile.load(in.data());
                ALPAKA_UNROLL()
                for(unsigned item = 0; item != TTile::items; ++item)
                    if(warpTile.has(item))
                        count(items[item]);
            };
            visitOwnTiles<TTile>(acc, in, countWarpTile);
            syncBlockThreads(acc);

            for(unsigned bin = thread; bin < binCount; bin += TTile::threads)
            {
                unsigned sum = 0;
                for(unsigned copy = 0; copy != copies; ++copy)
                    sum += counters[bin * copies + ((copy + thread) & (copies - 1))];
                if(getWorkDiv<Grid, Blocks>(acc)[0] == 1)
                    bins[bin] = static_cast<TCounter>(sum);
                else if(sum != 0)
                    atomicAdd(acc, bins + bin, static_cast<TCounter>(sum), hierarchy::Blocks{});
            }
        }
    };

    //! This kernel serves histograms with more bins than shared memory holds.
    template<typename TTile, unsigned TSlots>
    struct CountThroughCache
    {
        template<typename TAcc, typename TCounter, typename T, typename TBinOf>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Span<TCounter> bins, Span<T const> in, TBinOf const& binOf) const
        {
            using Cache = HistogramCache<TTile::threads, TSlots, TAcc, TCounter>;
            Cache const cache{acc, bins.data()};
            auto const cacheable = min<std::size_t>(bins.size(), Cache::noBin);
            unsigned sampled = coordsIn<TTile::threads>(acc).thread; // It varies, or periodic input could hide a bin.
            auto const countWarpTile = [&](auto const& warpTile)
            {
                auto const items = warpTile.load(in.data());
                unsigned own[TTile::items];
                unsigned sample = Cache::noBin;
                sampled = (sampled + 1) % TTile::items;
                ALPAKA_UNROLL()
                for(unsigned item = 0; item != TTile::items; ++item)
                {
                    auto const bin = warpTile.has(item) ? binIndex<std::size_t>(binOf, items[item]) : bins.size();
                    own[item] = bin < cacheable ? static_cast<unsigned>(bin) : Cache::noBin;
                    if(bin >= cacheable && bin < bins.size())
                        atomicAdd(acc, bins.data() + bin, 1, hierarchy::Blocks{});
                    sample = item == sampled ? own[item] : sample;
                }
                cache.admit(sample);
                ALPAKA_UNROLL()
                for(unsigned const bin : own)
                    cache.count(bin);
            };
            visitOwnTiles<TTile>(acc, in, countWarpTile);
            cache.flush();
        }
    };

    template<typename TTuning, typename TTag, typename TCounter, typename T, typename TBinOf>
    void histogramTiles(Executor<TTag> const& executor, Span<TCounter> bins, Span<T const> in, TBinOf const& binOf)
    {
        using Shape = Tile<typename TTuning::Histogram, T>;
        constexpr bool isDependent = allowDependentLaunch<T, TBinOf>;
        auto const tiles = core::divCeil<std::size_t>(in.size(), Shape::size);
        // No block may get so many elements that its 32-bit counters wrap.
        auto const maxBlocks = processorsOf(executor) * TTuning::histogramBlocksPerProcessor + (in.size() >> 31);
        auto const blocks = tiles <= TTuning::singleBlockTiles ? 1 : min(tiles, maxBlocks);
        bool const fitsBlock = bins.size() <= TTuning::sharedCounters;
        if(blocks != 1 || !fitsBlock)
            transformTiles<TTuning>(executor, bins, Zero{});
        if(!fitsBlock)
            return launchTiles<Shape, isDependent>(
                executor, blocks, CountThroughCache<Shape, TTuning::sharedCounters / 2>{}, bins, in, binOf);

        auto const binCount = static_cast<unsigned>(bins.size());
        unsigned copies = sharedBanks;
        while(copies > 1 && copies * binCount > min<std::size_t>(TTuning::sharedCounters, in.size() / blocks / 4))
            copies /= 2;
        CountInSharedMemory<Shape, TTuning::sharedCounters> const kernel;
        launchTiles<Shape, isDependent>(executor, blocks, kernel, bins.data(), binCount, copies, in, binOf);
    }
}
