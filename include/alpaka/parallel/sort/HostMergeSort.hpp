// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The merge sort as loops on the host. Each worker sorts its own chunk. Then each pass merges neighbouring runs, and
//! each worker writes its own chunk of the result.

#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/sort/GuardedOrder.hpp>
#include <alpaka/parallel/sort/HostSortTuning.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/MergePath.hpp>

#include <bit>
#include <cstddef>
#include <vector>

namespace alpaka::detail::sorting
{
    template<typename TItems>
    void copyRun(TItems const out, TItems const in, std::size_t count)
    {
        for(std::size_t i = 0; i != count; ++i)
            out.set(i, in, i);
    }

    //! The positions in the first run at which a piece of a merge starts and ends.
    struct Splits
    {
        std::size_t start;
        std::size_t end;
    };

    //! A merge in progress, of `[left, leftEnd)` and `[right, rightEnd)` to `next`.
    struct Merge
    {
        std::size_t next;
        std::size_t left;
        std::size_t leftEnd;
        std::size_t right;
        std::size_t rightEnd;

        //! Returns the piece that writes `[first, last)` of the merged runs.
        static Merge piece(Runs<std::size_t> runs, std::size_t first, std::size_t last, Splits splits)
        {
            return {first, splits.start, splits.end, runs.rightAt(first, splits.start), runs.rightAt(last, splits.end)};
        }

        [[nodiscard]] bool hasChoice() const
        {
            return left != leftEnd && right != rightEnd;
        }

        //! Moves one item. It has no branch, because random keys would mispredict one every other time.
        template<typename TItems, typename TLess>
        ALPAKA_FN_INLINE void step(TItems const& out, TItems const& in, TLess const& less)
        {
            std::size_t const takesRight = less(in.keys[right], in.keys[left]) ? 1 : 0;
            out.set(next, in, left + ((right - left) & (0 - takesRight)));
            ++next;
            right += takesRight;
            left += 1 - takesRight;
        }

        template<typename TItems, typename TLess>
        ALPAKA_FN_INLINE void finish(TItems const& out, TItems const& in, TLess const& less)
        {
            while(hasChoice())
                step(out, in, less);
            while(left != leftEnd)
                out.set(next++, in, left++);
            while(right != rightEnd)
                out.set(next++, in, right++);
        }
    };

    //! Writes `[first, last)` of the merged runs, and returns the part of the first run that it took. It takes no item
    //! twice, whatever the comparator says. Each step waits for the one before, so a long merge is done as two halves
    //! that are interleaved.
    template<typename TItems, typename TLess>
    Splits mergeRuns(
        TItems const out,
        TItems const in,
        Runs<std::size_t> const runs,
        std::size_t first,
        std::size_t last,
        TLess const& less)
    {
        if(runs.middle == runs.last || !less(in.keys[runs.middle], in.keys[runs.middle - 1]))
        {
            copyRun(out + first, in + first, last - first);
            return {min(first, runs.middle), min(last, runs.middle)};
        }
        auto const splitWithin = [&](std::size_t index, std::size_t low, std::size_t high)
        { return max(low, min(runs.leftAt(index, in.keys, less), high)); };
        auto const start = runs.leftAt(first, in.keys, less);
        auto const end = splitWithin(last, start, start + (last - first));
        if(last - first < HostSortTuning::minSplitMerge)
        {
            Merge::piece(runs, first, last, {start, end}).finish(out, in, less);
            return {start, end};
        }

        auto const half = first + (last - first) / 2;
        auto const between = splitWithin(half, end - min(end - start, last - half), min(end, start + (half - first)));
        auto lower = Merge::piece(runs, first, half, {start, between});
        auto upper = Merge::piece(runs, half, last, {between, end});
        while(lower.hasChoice() && upper.hasChoice())
        {
            lower.step(out, in, less);
            upper.step(out, in, less);
        }
        lower.finish(out, in, less);
        upper.finish(out, in, less);
        return {start, end};
    }

    //! `out` may be `in`.
    template<typename TItems, typename TLess>
    void insertionSort(TItems const out, TItems const in, std::size_t count, TLess const& less)
    {
        for(std::size_t i = 0; i != count; ++i)
        {
            RawArray<typename TItems::Key, 1> key;
            RawArray<typename TItems::Value, 1> value;
            TItems const held{&key[0], &value[0]};
            held.set(0, in, i);
            std::size_t slot = i;
            for(; slot != 0 && less(key[0], out.keys[slot - 1]); --slot)
                out.set(slot, out, slot - 1);
            out.set(slot, held, 0);
        }
    }

    //! Sorts `items` into `alternate` or in place, and overwrites the other array. It works depth first, so that short
    //! runs stay in the cache.
    template<typename TItems, typename TLess>
    void sortRun(
        TItems const items,
        TItems const alternate,
        bool intoAlternate,
        std::size_t count,
        GuardedOrder<TLess> const& less)
    {
        if(count <= HostSortTuning::maxInsertionRun)
            return insertionSort(intoAlternate ? alternate : items, items, count, less);
        if(less.hasFailed())
            return copyRun(alternate, items, intoAlternate ? count : 0);
        auto const half = count / 2;
        sortRun(items, alternate, !intoAlternate, half, less);
        sortRun(items + half, alternate + half, !intoAlternate, count - half, less);
        mergeRuns(
            intoAlternate ? alternate : items, intoAlternate ? items : alternate, {0, half, count}, 0, count, less);
    }

    //! Whether the workers, each of which wrote a chunk of a pass, disagree on a split.
    inline bool isInconsistent(std::vector<Splits> const& splits, std::size_t chunksPerMerge)
    {
        for(std::size_t chunk = 1; chunk != splits.size(); ++chunk)
            if(chunk % chunksPerMerge != 0 && splits[chunk].start != splits[chunk - 1].end)
                return true;
        return false;
    }

    //! `sortChunk` is called like `sortRun`, for at most `workers` chunks.
    template<typename TTag, typename TItems, typename TLess, typename TSortChunk>
    void sortChunksAndMerge(
        TItems const items,
        TItems const alternate,
        std::size_t count,
        std::size_t workers,
        TLess const& less,
        TSortChunk const& sortChunk)
    {
        if(workers == 1)
            return sortChunk(items, alternate, false, count, less);
        auto const chunkSize = core::divCeil(count, workers);
        auto const chunks = core::divCeil(count, chunkSize);
        std::vector<Splits> splits(chunks);
        auto const forChunks = [&](auto const& body)
        {
            inParallel<TTag>(
                chunks,
                [&](IndexRange own)
                {
                    for(auto chunk = own.first; chunk != own.last; ++chunk)
                        body(chunk, chunk * chunkSize, min<std::size_t>((chunk + 1) * chunkSize, count));
                });
        };

        // The first step writes to the array that lets the last pass end in `items`.
        bool const startsInAlternate = std::bit_width(chunks - 1) % 2 != 0;
        forChunks([&](std::size_t, std::size_t first, std::size_t last)
                  { sortChunk(items + first, alternate + first, startsInAlternate, last - first, less); });
        TItems in = startsInAlternate ? alternate : items;
        TItems out = startsInAlternate ? items : alternate;
        for(auto length = chunkSize; length < count; length *= 2)
        {
            auto const runsAt = [&](std::size_t index) { return Runs<std::size_t>::around(index, length, count); };
            forChunks([&](std::size_t chunk, std::size_t first, std::size_t last)
                      { splits[chunk] = mergeRuns(out, in, runsAt(first), first, last, less); });
            // If so, the pass is repeated with each merge in one piece.
            if(isInconsistent(splits, 2 * length / chunkSize))
                for(std::size_t first = 0; first < count; first += 2 * length)
                    mergeRuns(out, in, runsAt(first), first, runsAt(first).last, less);
            swapValues(out, in);
        }
    }

    template<typename TTag, typename TItems, typename TLess>
    void mergeSortChunks(TItems const items, TItems const alternate, std::size_t count, GuardedOrder<TLess> const& less)
    {
        auto const workers = chunksFor<TTag>(count, HostSortTuning::minMergeChunk);
        sortChunksAndMerge<TTag>(items, alternate, count, workers, less, sortRun<TItems, TLess>);
    }
}
