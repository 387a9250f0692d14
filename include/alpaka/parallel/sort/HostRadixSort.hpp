// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The radix sort as loops on the host. For each digit, the lowest first, each worker counts its own chunk and then
//! scatters it. Short chunks are instead sorted one by one, and merged.

#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/sort/HostMergeSort.hpp>
#include <alpaka/parallel/sort/HostSortTuning.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/Order.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace alpaka::detail::sorting
{
    template<typename TOrder>
    struct alignas(64) RadixChunk
    {
        using Bits = typename TOrder::Bits;

        std::size_t offsets[radix]; //!< A digit's entry first holds a count, and later its next place in the output.
        Bits varying; //!< The bits in which some key differs from the one before it.
        bool isSorted;

        //! Sets `varying` and `isSorted`. It also compares the first key with the one before the chunk.
        template<typename TKey>
        void inspect(TKey const* keys, std::size_t first, std::size_t last)
        {
            Bits differences = 0;
            Bits descents = 0;
            for(auto i = max<std::size_t>(first, 1); i < last; ++i)
            {
                differences |= TOrder::bitsOf(keys[i]) ^ TOrder::bitsOf(keys[i - 1]);
                descents |= TOrder{}(keys[i], keys[i - 1]) ? 1 : 0;
            }
            varying = differences;
            isSorted = descents == 0;
        }

        template<typename TKey>
        void count(TKey const* keys, std::size_t size, unsigned shift)
        {
            for(auto& offset : offsets)
                offset = 0;
            for(std::size_t i = 0; i != size; ++i)
                ++offsets[TOrder::bitsOf(keys[i]) >> shift & 0xff];
        }

        template<typename TItems>
        void scatter(TItems const out, TItems const in, std::size_t size, unsigned shift)
        {
            for(std::size_t i = 0; i != size; ++i)
            {
                auto const target = offsets[TOrder::bitsOf(in.keys[i]) >> shift & 0xff]++;
                out.set(target, in, i);
            }
        }
    };

    //! Returns the shift of the lowest among the `passes` highest digits that vary. It returns 0 unless sorting by
    //! those digits alone saves at least two passes.
    inline unsigned lowestShift(std::uint64_t varying, unsigned passes)
    {
        unsigned lowest = 0;
        unsigned digits = 0;
        for(int shift = 56; shift >= 0; shift -= 8)
        {
            if((varying >> shift & 0xff) == 0)
                continue;
            ++digits;
            if(digits == passes)
                lowest = static_cast<unsigned>(shift);
        }
        return digits >= passes + 2 ? lowest : 0;
    }

    //! Sorts `items` into `alternate` or in place, by the bits from the returned shift upwards.
    //! Digits in which all keys agree take no pass, and nor do sorted keys.
    template<typename TTag, typename TOrder, typename TItems>
    unsigned scatterByDigits(
        TItems const items,
        TItems const alternate,
        bool intoAlternate,
        std::size_t count,
        std::size_t chunkCount,
        unsigned passes)
    {
        std::unique_ptr<RadixChunk<TOrder>[]> const storage{new RadixChunk<TOrder>[chunkCount]};
        Span const chunks{storage.get(), chunkCount};
        auto const forChunks = [&](auto const& body) { forEachChunk<TTag>(count, chunkCount, body); };

        forChunks([&](auto chunk, auto first, auto last) { chunks[chunk].inspect(items.keys, first, last); });
        std::uint64_t varying = 0;
        bool isSorted = true;
        for(auto const& chunk : chunks)
        {
            varying |= chunk.varying;
            isSorted = isSorted && chunk.isSorted;
        }
        varying = isSorted ? 0 : varying;

        TItems in = items;
        TItems out = alternate;
        unsigned const lowest = lowestShift(varying, passes);
        for(unsigned shift = lowest; shift != 8 * TOrder::digits; shift += 8)
        {
            if((varying >> shift & 0xff) == 0)
                continue;
            forChunks([&](auto chunk, auto first, auto last)
                      { chunks[chunk].count(in.keys + first, last - first, shift); });
            std::size_t next = 0;
            for(unsigned digit = 0; digit != radix; ++digit)
                for(auto& chunk : chunks)
                {
                    auto const digitCount = chunk.offsets[digit];
                    chunk.offsets[digit] = next;
                    next += digitCount;
                }
            forChunks([&](auto chunk, auto first, auto last)
                      { chunks[chunk].scatter(out, in + first, last - first, shift); });
            swapValues(out, in);
        }
        if(in.keys != (intoAlternate ? alternate : items).keys)
            forChunks([&](auto, auto first, auto last) { copyRun(out + first, in + first, last - first); });
        return lowest;
    }

    //! Sorts on one core, with the contract of `sortRun`. A few digits tell most keys of a short array apart, and the
    //! ties are then sorted group by group.
    template<typename TTag, typename TItems, typename TOrder>
    void radixSortRun(
        TItems const items,
        TItems const alternate,
        bool intoAlternate,
        std::size_t count,
        TOrder const& order)
    {
        TItems const result = intoAlternate ? alternate : items;
        if(count <= HostSortTuning::insertionsPerKeyByte * TOrder::digits)
            return insertionSort(result, items, count, order);

        auto const passes = core::divCeil(static_cast<unsigned>(std::bit_width(count)) + HostSortTuning::extraBits, 8U);
        unsigned const shift = scatterByDigits<TTag, TOrder>(items, alternate, intoAlternate, count, 1, passes);
        if(shift == 0)
            return;
        auto const prefixAt = [&](std::size_t i) { return TOrder::bitsOf(result.keys[i]) >> shift; };
        for(std::size_t first = 0; first != count;)
        {
            auto const prefix = prefixAt(first);
            auto last = first + 1;
            while(last != count && prefixAt(last) == prefix)
                ++last;
            if(last - first > 1)
                radixSortRun<TTag>(
                    result + first, (intoAlternate ? items : alternate) + first, false, last - first, order);
            first = last;
        }
    }

    template<typename TTag, typename TOrder, typename TItems>
    void radixSortChunks(TItems const items, TItems const alternate, std::size_t count)
    {
        auto const workers = chunksFor<TTag>(count, HostSortTuning::minRadixChunk);
        if(workers == 1 || count / workers < HostSortTuning::minSharedRadixChunk)
            sortChunksAndMerge<TTag>(items, alternate, count, workers, TOrder{}, radixSortRun<TTag, TItems, TOrder>);
        else
            scatterByDigits<TTag, TOrder>(items, alternate, false, count, workers, TOrder::digits);
    }
}
