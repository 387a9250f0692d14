// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The sort of integers below a small bound, as loops on the host. Each worker counts the keys of its chunk, and then
//! scatters its values once. The keys do not move: they are written anew from the counts.

#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/sort/HostSortTuning.hpp>
#include <alpaka/parallel/sort/Items.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace alpaka::detail::sorting
{
    //! Returns false at the first key that is negative or not below `bound`.
    template<typename TKey>
    bool countKeys(std::size_t* counts, std::size_t bound, TKey const* keys, std::size_t size)
    {
        for(std::size_t key = 0; key != bound; ++key)
            counts[key] = 0;
        for(std::size_t i = 0; i != size; ++i)
        {
            auto const key = static_cast<std::uint64_t>(+keys[i]);
            if(key >= bound)
                return false;
            ++counts[key];
        }
        return true;
    }

    template<typename TKey, typename TValue>
    void scatterValues(TValue* out, std::size_t* places, TKey const* keys, TValue const* values, std::size_t size)
    {
        for(std::size_t i = 0; i != size; ++i)
            out[places[static_cast<std::size_t>(+keys[i])]++] = values[i];
    }

    //! Writes `[first, last)` of the sorted keys, in which the run of `key` ends at `ends[key]`.
    template<typename TKey>
    void writeRuns(TKey* keys, std::size_t const* ends, std::size_t first, std::size_t last)
    {
        for(std::size_t key = 0; first != last; ++key)
            for(auto const end = min(ends[key], last); first < end; ++first)
                keys[first] = static_cast<TKey>(key);
    }

    //! Returns false, with the items unchanged, if a key lies outside the bound or if counting would not pay.
    template<typename TTag, typename TItems>
    bool sortByCounting(TItems const items, TItems const alternate, std::size_t count, std::uint64_t wideBound)
    {
        if(wideBound > min(HostSortTuning::maxCountingBound, HostSortTuning::countersPerKey * count))
            return false;
        auto const bound = static_cast<std::size_t>(wideBound);
        auto const chunks
            = chunksFor<TTag>(count, max(HostTuning::minPlainChunk, HostSortTuning::keysPerCounter * bound));
        // A worker's entry for a key first holds a count, and later its next place. A line lies between two workers.
        auto const pitch = bound + 8;
        std::unique_ptr<std::size_t[]> const table{new std::size_t[(chunks + 1) * pitch]};
        auto const placesOf = [&](std::size_t chunk) { return &table[chunk * pitch]; };
        std::size_t* const ends = placesOf(chunks);

        std::atomic<bool> hasStrays{false};
        auto const countChunk = [&](std::size_t chunk, std::size_t first, std::size_t last)
        {
            if(!countKeys(placesOf(chunk), bound, items.keys + first, last - first))
                hasStrays = true;
            else if constexpr(TItems::hasValues)
                for(auto i = first; i != last; ++i)
                    alternate.values[i] = items.values[i];
        };
        forEachChunk<TTag>(count, chunks, countChunk);
        if(hasStrays)
            return false;

        std::size_t next = 0;
        for(std::size_t key = 0; key != bound; ++key)
        {
            for(std::size_t chunk = 0; chunk != chunks; ++chunk)
                next += std::exchange(placesOf(chunk)[key], next);
            ends[key] = next;
        }
        if constexpr(TItems::hasValues)
            forEachChunk<TTag>(
                count,
                chunks,
                [&](std::size_t chunk, std::size_t first, std::size_t last)
                {
                    scatterValues(
                        items.values, placesOf(chunk), items.keys + first, alternate.values + first, last - first);
                });
        forEachChunk<TTag>(
            count,
            chunks,
            [&](std::size_t, std::size_t first, std::size_t last) { writeRuns(items.keys, ends, first, last); });
        return true;
    }
}
