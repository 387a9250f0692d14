// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The merge sort of the CPU back ends without warps. Each worker sorts its own chunk. Then each pass merges
//! neighbouring runs, and each worker writes its own chunk of the result.

#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/collective/Slots.hpp>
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

    //! Where the first run stands at the start and at the end of a piece.
    struct Cuts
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

        //! The piece that writes `[first, last)` of the merged runs, from `cuts` of the first run.
        static Merge piece(Runs<std::size_t> runs, std::size_t first, std::size_t last, Cuts cuts)
        {
            return {first, cuts.start, cuts.end, runs.rightAt(first, cuts.start), runs.rightAt(last, cuts.end)};
        }

        [[nodiscard]] bool hasChoice() const
        {
            return left != leftEnd && right != rightEnd;
        }

        //! Without a branch, which random keys would mispredict every other time.
        template<typename TItems, typename TLess>
        ALPAKA_FN_INLINE void step(TItems const& out, TItems const& in, TLess const& less)
        {
            std::size_t const takesRight = less(in.keys[right], in.keys[left]) ? 1 : 0;
            out.set(next++, in, left + ((right - left) & (0 - takesRight)));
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

    //! Writes `[first, last)` of the merged runs, and returns what it took. It takes no item twice, whatever the
    //! comparator says. Each step waits for the one before, so a long merge is done as two.
    template<typename TItems, typename TLess>
    Cuts mergeRuns(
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
        auto const cutWithin = [&](std::size_t index, std::size_t least, std::size_t most)
        { return max(least, min(runs.leftAt(index, in.keys, less), most)); };
        auto const start = runs.leftAt(first, in.keys, less);
        auto const end = cutWithin(last, start, start + (last - first));
        if(last - first < HostSortTuning::minSplitMerge)
        {
            Merge::piece(runs, first, last, {start, end}).finish(out, in, less);
            return {start, end};
        }

        auto const half = first + (last - first) / 2;
        auto const between = cutWithin(half, end - min(end - start, last - half), min(end, start + (half - first)));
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
            Slots<typename TItems::Key, 1> key;
            Slots<typename TItems::Value, 1> value;
            TItems const held{&key[0], &value[0]};
            held.set(0, in, i);
            std::size_t place = i;
            for(; place != 0 && less(key[0], out.keys[place - 1]); --place)
                out.set(place, out, place - 1);
            out.set(place, held, 0);
        }
    }

    //! Sorts `items` into `spare` or in place, and spoils the other. Depth first, so that short runs stay in cache.
    template<typename TItems, typename TLess>
    void sortRun(
        TItems const items,
        TItems const spare,
        bool intoSpare,
        std::size_t count,
        GuardedOrder<TLess> const& less)
    {
        if(count <= HostSortTuning::maxInsertionRun)
            return insertionSort(intoSpare ? spare : items, items, count, less);
        if(less.hasFailed())
            return copyRun(spare, items, intoSpare ? count : 0);
        auto const half = count / 2;
        sortRun(items, spare, !intoSpare, half, less);
        sortRun(items + half, spare + half, !intoSpare, count - half, less);
        mergeRuns(intoSpare ? spare : items, intoSpare ? items : spare, {0, half, count}, 0, count, less);
    }

    //! Whether the workers, each of which wrote a chunk of a pass, disagree on a cut.
    inline bool isTorn(std::vector<Cuts> const& cuts, std::size_t chunksPerMerge)
    {
        for(std::size_t chunk = 1; chunk != cuts.size(); ++chunk)
            if(chunk % chunksPerMerge != 0 && cuts[chunk].start != cuts[chunk - 1].end)
                return true;
        return false;
    }

    //! `sortChunk` is called like `sortRun`, for at most `workers` chunks.
    template<typename TTag, typename TItems, typename TLess, typename TSortChunk>
    void sortChunksAndMerge(
        TItems const items,
        TItems const spare,
        std::size_t count,
        std::size_t workers,
        TLess const& less,
        TSortChunk const& sortChunk)
    {
        if(workers == 1)
            return sortChunk(items, spare, false, count, less);
        auto const chunkSize = core::divCeil(count, workers);
        auto const chunks = core::divCeil(count, chunkSize);
        std::vector<Cuts> cuts(chunks);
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

        bool const startsInSpare = std::bit_width(chunks - 1) % 2 != 0; // so that the last pass ends at home
        forChunks([&](std::size_t, std::size_t first, std::size_t last)
                  { sortChunk(items + first, spare + first, startsInSpare, last - first, less); });
        TItems in = startsInSpare ? spare : items;
        TItems out = startsInSpare ? items : spare;
        for(auto length = chunkSize; length < count; length *= 2, exchange(out, in))
        {
            auto const runsAt = [&](std::size_t index) { return Runs<std::size_t>::around(index, length, count); };
            forChunks([&](std::size_t chunk, std::size_t first, std::size_t last)
                      { cuts[chunk] = mergeRuns(out, in, runsAt(first), first, last, less); });
            if(isTorn(cuts, 2 * length / chunkSize)) // then repeat the pass, with each merge in one piece
                for(std::size_t first = 0; first < count; first += 2 * length)
                    mergeRuns(out, in, runsAt(first), first, runsAt(first).last, less);
        }
    }

    template<typename TTag, typename TItems, typename TLess>
    void mergeSortChunks(TItems const items, TItems const spare, std::size_t count, GuardedOrder<TLess> const& less)
    {
        auto const workers = chunksFor<TTag>(count, HostSortTuning::minMergeChunk);
        sortChunksAndMerge<TTag>(items, spare, count, workers, less, sortRun<TItems, TLess>);
    }
}
