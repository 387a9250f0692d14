// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The radix sort of the CPU back ends without warps. For each digit, the lowest first, each worker counts its own
//! chunk and then distributes it. Short chunks are instead sorted one by one, and merged.

#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/sort/HostMergeSort.hpp>
#include <alpaka/parallel/sort/HostSortTuning.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/Order.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace alpaka::detail::sorting
{
    template<typename TOrder>
    struct alignas(64) RadixChunk
    {
        using Bits = typename TOrder::Bits;

        std::size_t places[radix]; //!< For each digit: first a count, then the next place in the output.
        Bits varying; //!< The bits in which some key differs from the one before it.
        bool isSorted;

        //! Looks at the key before the chunk too.
        template<typename TKey>
        void survey(TKey const* keys, std::size_t first, std::size_t last)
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
            for(auto& place : places)
                place = 0;
            for(std::size_t i = 0; i != size; ++i)
                ++places[TOrder::bitsOf(keys[i]) >> shift & 0xff];
        }

        template<typename TItems>
        void distribute(TItems const out, TItems const in, std::size_t size, unsigned shift)
        {
            for(std::size_t i = 0; i != size; ++i)
                out.set(places[TOrder::bitsOf(in.keys[i]) >> shift & 0xff]++, in, i);
        }
    };

    //! Where sorting by at most `passes` of the highest varying digits begins. It is 0 unless that spares two passes.
    inline unsigned lowestShift(std::uint64_t varying, unsigned passes)
    {
        unsigned lowest = 0;
        unsigned digits = 0;
        for(unsigned shift = 64; shift != 0;)
            if(shift -= 8; (varying >> shift & 0xff) != 0 && ++digits == passes)
                lowest = shift;
        return digits >= passes + 2 ? lowest : 0;
    }

    //! Sorts `items` into `spare` or in place, by the bits from the returned shift upwards.
    //! Digits in which all keys agree take no pass, and nor do sorted keys.
    template<typename TTag, typename TOrder, typename TItems>
    unsigned distributeByDigits(
        TItems const items,
        TItems const spare,
        bool intoSpare,
        std::size_t count,
        std::size_t chunkCount,
        unsigned passes)
    {
        std::unique_ptr<RadixChunk<TOrder>[]> const storage{new RadixChunk<TOrder>[chunkCount]};
        Span const chunks{storage.get(), chunkCount};
        auto const forChunks = [&](auto const& body) { forEachChunk<TTag>(count, chunkCount, body); };

        forChunks([&](auto chunk, auto first, auto last) { chunks[chunk].survey(items.keys, first, last); });
        std::uint64_t varying = 0;
        bool isSorted = true;
        for(auto const& chunk : chunks)
        {
            varying |= chunk.varying;
            isSorted = isSorted && chunk.isSorted;
        }
        varying = isSorted ? 0 : varying;

        TItems in = items;
        TItems out = spare;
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
                    next += std::exchange(chunk.places[digit], next);
            forChunks([&](auto chunk, auto first, auto last)
                      { chunks[chunk].distribute(out, in + first, last - first, shift); });
            exchange(out, in);
        }
        if(in.keys != (intoSpare ? spare : items).keys)
            forChunks([&](auto, auto first, auto last) { copyRun(out + first, in + first, last - first); });
        return lowest;
    }

    //! Like `sortRun`. A few digits tell most keys of a short array apart; the ties are then sorted group by group.
    template<typename TTag, typename TItems, typename TOrder>
    void radixSortRun(TItems const items, TItems const spare, bool intoSpare, std::size_t count, TOrder const& order)
    {
        TItems const result = intoSpare ? spare : items;
        if(count <= HostSortTuning::insertionsPerKeyByte * TOrder::digits)
            return insertionSort(result, items, count, order);

        auto const passes = core::divCeil(static_cast<unsigned>(std::bit_width(count)) + HostSortTuning::extraBits, 8U);
        unsigned const shift = distributeByDigits<TTag, TOrder>(items, spare, intoSpare, count, 1, passes);
        if(shift == 0)
            return;
        auto const prefixAt = [&](std::size_t i) { return TOrder::bitsOf(result.keys[i]) >> shift; };
        for(std::size_t first = 0, last = 0; first != count; first = last)
        {
            for(auto const prefix = prefixAt(last++); last != count && prefixAt(last) == prefix;)
                ++last;
            if(last - first > 1)
                radixSortRun<TTag>(result + first, (intoSpare ? items : spare) + first, false, last - first, order);
        }
    }

    template<typename TTag, typename TOrder, typename TItems>
    void radixSortChunks(TItems const items, TItems const spare, std::size_t count)
    {
        auto const workers = chunksFor<TTag>(count, HostSortTuning::minRadixChunk);
        if(workers == 1 || count / workers < HostSortTuning::minSharedRadixChunk)
            sortChunksAndMerge<TTag>(items, spare, count, workers, TOrder{}, radixSortRun<TTag, TItems, TOrder>);
        else
            distributeByDigits<TTag, TOrder>(items, spare, false, count, workers, TOrder::digits);
    }
}
