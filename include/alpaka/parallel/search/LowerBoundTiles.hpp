// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! lowerBound on the back ends with warps.

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/search/BinarySearch.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! The blocks take tiles of queries in turn. A block that has many keeps evenly spaced samples of the array in
    //! shared memory, because the later steps of the searches would push the early ones out of the cache.
    template<typename TTile, unsigned TSamples>
    struct LowerBoundTiles
    {
        //! Each sample is the last of `spacing` elements. There are none if that is 0.
        template<typename TAcc, typename TIndex, typename T, typename TQuery, typename TOrder>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            TIndex* out,
            Span<T const> sorted,
            Span<TQuery const> queries,
            std::size_t spacing,
            TOrder const& order) const
        {
            unsigned const thread = getIdx<Block, Threads>(acc)[0];
            auto& samples = declareSharedVar<RawArray<T, TSamples>, 0>(acc);
            auto const sampleCount = static_cast<unsigned>(spacing == 0 ? 0 : sorted.size() / spacing);
            for(unsigned sample = thread; sample < sampleCount; sample += TTile::threads)
                samples[sample] = sorted.data()[(sample + 1) * spacing - 1];
            syncBlockThreads(acc);

            std::size_t const between = spacing == 0 ? sorted.size() : spacing - 1;
            std::size_t const stride = std::size_t{getWorkDiv<Grid, Blocks>(acc)[0]} * TTile::size;
            for(auto first = std::size_t{getIdx<Grid, Blocks>(acc)[0]} * TTile::size + thread; first < queries.size();
                first += stride)
            {
                BinarySearches<TQuery, TTile::items> const searches{
                    queries.data(), first, TTile::threads, queries.size()};
                unsigned samplesBefore[TTile::items] = {};
                searches.advance(samplesBefore, &samples[0], sampleCount, order);
                std::size_t bounds[TTile::items];
                ALPAKA_UNROLL()
                for(unsigned k = 0; k != TTile::items; ++k)
                    bounds[k] = min(samplesBefore[k] * spacing, sorted.size() - between);
                searches.advance(bounds, sorted.data(), between, order);
                searches.store(out, bounds);
            }
        }
    };

    template<typename TTuning, typename TTag, typename TIndex, typename T, typename TQuery, typename TOrder>
    void lowerBoundTiles(
        Executor<TTag> const& executor,
        TIndex* out,
        Span<T const> sorted,
        Span<TQuery const> queries,
        TOrder const& order)
    {
        using Shape = Tile<typename TTuning::LowerBound, TQuery, std::size_t>;
        constexpr auto maxSamples = static_cast<unsigned>(max<std::size_t>(TTuning::searchSampleBytes / sizeof(T), 1));
        auto const tiles = core::divCeil<std::size_t>(queries.size(), Shape::size);
        auto const blocks = min(tiles, processorsOf(executor) * TTuning::LowerBound::blocksPerProcessor);
        // A sample costs as much to load as one step of a search. An odd spacing spreads them over the cache.
        auto const samples = min<std::size_t>(queries.size() / blocks / 4, maxSamples);
        auto const spacing = samples == 0 || sorted.empty() ? 0 : core::divCeil(sorted.size(), samples) | 1;
        launchTiles<Shape, allowDependentLaunch<T, TQuery, TOrder>>(
            executor, blocks, LowerBoundTiles<Shape, maxSamples>{}, out, sorted, queries, spacing, order);
    }
}
