// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/algorithm/Transform.hpp>
#include <alpaka/parallel/collective/Operators.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    inline constexpr unsigned sharedBanks = 32;

    //! The bin of `value`, in an unsigned type at least as wide as `TIndex`. A negative one becomes too large.
    template<typename TIndex, typename TBinOf, typename T>
    ALPAKA_FN_HOST_ACC auto binIndex(TBinOf const& binOf, T const& value)
    {
        auto const bin = +binOf(value);
        static_assert(
            std::is_integral_v<decltype(bin)>,
            "alpaka::histogram: binOf must return an integer; round down first, as a cast moves -0.5 into bin 0");
        return static_cast<std::make_unsigned_t<decltype(bin + TIndex{})>>(bin);
    }

    //! Calls `count(element)` for the elements of the block's tiles.
    template<typename TTile, typename TAcc, typename T, typename TCount>
    ALPAKA_FN_ACC void countTiles(TAcc const& acc, Span<T const> in, TCount const& count)
    {
        auto const countSlice = [&](auto const& slice)
        {
            auto const items = slice.load(in.data());
            ALPAKA_UNROLL()
            for(unsigned item = 0; item != TTile::items; ++item)
                if(slice.has(item))
                    count(items[item]);
        };
        auto const at = placeIn<TTile::threads>(acc);
        std::size_t const block = getIdx<Grid, Blocks>(acc)[0];
        std::size_t const blocks = getWorkDiv<Grid, Blocks>(acc)[0];
        for(auto first = block * TTile::size; first < in.size(); first += blocks * TTile::size)
            visitTile<TTile, TAcc, Unpacked<TTile>>(at, first, in.size(), TTile::isAligned(in.data()), countSlice);
    }

    //! Counts in shared memory. There each bin has `copies` counters side by side, so that lanes rarely meet in a bank.
    //! A grid of one block overwrites `bins`, and a larger one adds to them.
    template<typename TTile, unsigned TCounters>
    struct CountInBlocks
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
            unsigned const thread = placeIn<TTile::threads>(acc).thread;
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
            countTiles<TTile>(acc, in, count);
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

    //! For more bins than shared memory holds.
    template<typename TTile>
    struct CountInPlace
    {
        template<typename TAcc, typename TCounter, typename T, typename TBinOf>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Span<TCounter> bins, Span<T const> in, TBinOf const& binOf) const
        {
            auto const count = [&](T const& value)
            {
                if(auto const bin = binIndex<std::size_t>(binOf, value); bin < bins.size())
                    atomicAdd(acc, bins.data() + bin, 1, hierarchy::Blocks{});
            };
            countTiles<TTile>(acc, in, count);
        }
    };

    template<typename TTuning, typename TTag, typename TCounter, typename T, typename TBinOf>
    void histogramTiles(Executor<TTag> const& executor, Span<TCounter> bins, Span<T const> in, TBinOf const& binOf)
    {
        using Shape = Tile<typename TTuning::Histogram, T>;
        constexpr bool isDependent = allowDependentLaunch<T, TBinOf>;
        auto const tiles = core::divCeil<std::size_t>(in.size(), Shape::size);
        // No block may get so many elements that its 32-bit counters wrap.
        auto const mostBlocks = processorsOf(executor) * TTuning::histogramBlocksPerProcessor + (in.size() >> 31);
        auto const blocks = tiles <= TTuning::singleBlockTiles ? 1 : min(tiles, mostBlocks);
        bool const fitsBlock = bins.size() <= TTuning::sharedCounters;
        if(blocks != 1 || !fitsBlock)
            transformTiles<TTuning>(executor, bins, Zero{});
        if(!fitsBlock)
            return launchTiles<Shape, isDependent>(executor, blocks, CountInPlace<Shape>{}, bins, in, binOf);

        auto const binCount = static_cast<unsigned>(bins.size());
        unsigned copies = sharedBanks;
        while(copies > 1 && copies * binCount > min<std::size_t>(TTuning::sharedCounters, in.size() / blocks / 4))
            copies /= 2;
        CountInBlocks<Shape, TTuning::sharedCounters> const kernel;
        launchTiles<Shape, isDependent>(executor, blocks, kernel, bins.data(), binCount, copies, in, binOf);
    }

    template<typename TCounter, typename T, typename TBinOf>
    void countRun(TCounter* bins, std::size_t binCount, Span<T const> in, TBinOf const binOf)
    {
        for(std::size_t bin = 0; bin != binCount; ++bin)
            bins[bin] = 0;
        for(T const& value : in)
            if(auto const bin = binIndex<std::size_t>(binOf, value); bin < binCount)
                bins[bin] = Plus{}(bins[bin], TCounter{1});
    }

    //! The first worker counts in `bins`, and each other one in bins of its own.
    template<typename TTag, typename TCounter, typename T, typename TBinOf>
    void histogramChunks(Span<TCounter> bins, Span<T const> in, TBinOf const& binOf)
    {
        auto const chunks = chunksFor<TTag>(in.size(), max(HostTuning::minChunk, 2 * bins.size()));
        auto const pitch = bins.size() + 4096 / sizeof(TCounter); // a core prefetches within a page
        std::unique_ptr<TCounter[]> const others{chunks == 1 ? nullptr : new TCounter[(chunks - 1) * pitch]};
        auto const binsOf = [&](std::size_t chunk) { return chunk == 0 ? bins.data() : &others[(chunk - 1) * pitch]; };
        forEachChunk<TTag>(
            in.size(),
            chunks,
            [&](std::size_t chunk, std::size_t first, std::size_t last)
            { countRun(binsOf(chunk), bins.size(), in.slice(first, last - first), binOf); });
        auto const addOthers = [&](std::size_t, std::size_t first, std::size_t last)
        {
            for(std::size_t chunk = 1; chunk != chunks; ++chunk)
                for(auto bin = first; bin != last; ++bin)
                    bins[bin] = Plus{}(bins[bin], binsOf(chunk)[bin]);
        };
        if(chunks != 1)
            forEachChunk<TTag>(bins.size(), chunksFor<TTag>(bins.size()), addOthers);
    }
}

namespace alpaka
{
    //! Overwrites `bins[k]` with the number of elements for which `binOf(element)` is `k`. An element whose bin is
    //! negative or past the end is not counted. The bins are integers of 32 or 64 bits, of which one could count
    //! all the elements.
    template<typename TTag, detail::Spannable TBins, detail::Spannable TIn, typename TBinOf>
    void histogram(Executor<TTag> const& executor, TBins&& bins, TIn&& in, TBinOf const& binOf)
    {
        using Counter = detail::ElementOf<TBins>;
        static_assert(
            std::is_integral_v<Counter> && (sizeof(Counter) == 4 || sizeof(Counter) == 8),
            "alpaka::histogram: the bins come first, and must be integers of 32 or 64 bits");
        detail::ContainerGuard const guard{"histogram", executor, detail::hasStandardContainer<TBins, TIn>};
        auto const counters = detail::outputOf(executor, std::forward<TBins>(bins));
        auto const elements = detail::inputOf(executor, std::forward<TIn>(in));
        if(elements.size() > static_cast<std::uint64_t>(detail::highest<Counter>))
            detail::fail<std::length_error>(
                {"alpaka::histogram: ",
                 elements.size(),
                 " elements could overflow a bin, which counts to ",
                 detail::highest<Counter>,
                 "; use bins of 64 bits"});
        detail::checkApart("histogram", counters, elements);
        if(counters.empty())
            return;
        if constexpr(detail::runsAsKernels<TTag>())
            detail::withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                { detail::histogramTiles<TTuning>(executor, counters, elements, binOf); });
        else
            detail::enqueueOnHost(executor, [=] { detail::histogramChunks<TTag>(counters, elements, binOf); });
    }
}
