// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! reduceByKey as loops on the host.

#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/ChainedScan.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/HostReduce.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/compact/HostCompact.hpp>
#include <alpaka/parallel/segments/RunSummary.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Returns the first head from position `from` on. \pre There is one before `size`.
    inline std::size_t findHead(bool const* isHead, std::size_t from, std::size_t size)
    {
        return static_cast<std::size_t>(
            static_cast<bool const*>(__builtin_memchr(isHead + from, 1, size - from)) - isHead);
    }

    //! Writes the first `count` runs. \pre The first element is a head, and another follows those runs.
    template<typename TKey, typename T, typename TIn, typename TOp>
    void reduceShortRuns(
        TKey* runKeys,
        T* runValues,
        std::size_t count,
        bool const* isHead,
        TKey const* keys,
        TIn const* values,
        TOp const op)
    {
        for(std::size_t run = 0, i = 0; run != count; ++run)
        {
            runKeys[run] = keys[i];
            auto sum = static_cast<T>(values[i]);
            while(!isHead[++i])
                sum = static_cast<T>(op(sum, static_cast<T>(values[i])));
            runValues[run] = sum;
        }
    }

    template<typename TTag, typename TKey, typename T, typename TIn, typename TOp, typename TDiffers>
    void reduceByKeyChunks(
        RunOutput<TKey, T> const& out,
        Span<TKey const> keys,
        TIn const* values,
        TOp const& op,
        TDiffers const& differs)
    {
        auto const workers = chunksFor<TTag>(keys.size());
        auto const tileSize
            = min(hostTileSize<char[sizeof(TKey) + sizeof(TIn)]>(keys.size(), workers), HostTuning::tileFlags);
        ChainedScan<Partial<RunSummary<T>>> chain{keys.size(), tileSize, {}};
        auto const processTile = [&](std::size_t first, std::size_t last)
        {
            auto const size = last - first;
            auto const reducePiece = [&](std::size_t from, std::size_t to)
            { return reduceRun<T>(to - from, op, Identity{}, values + first + from); };
            bool isHead[HostTuning::tileFlags];
            auto const heads = flagItems(isHead, keys.data(), first, last, differs);
            auto lastHead = heads == 0 ? 0 : size - 1;
            while(lastHead != 0 && !isHead[lastHead])
                --lastHead;
            RunSummary<T> const own{reducePiece(lastHead, size), heads};
            auto const earlier
                = chain.appendAggregate(first, [&](auto& total) { total.append(own, JoinRuns<TOp>{op}); }).value;
            if(heads == 0 || earlier.heads > out.room)
                return;

            auto head = findHead(isHead, 0, size);
            if(earlier.heads != 0)
                out.values[earlier.heads - 1]
                    = head == 0 ? earlier.tail : static_cast<T>(op(earlier.tail, reducePiece(0, head)));
            auto const fitting = min(heads, out.room - earlier.heads);
            auto const ending = min(heads - 1, fitting); // A later tile ends the last run.
            TKey* const runKeys = out.keys + earlier.heads;
            T* const runValues = out.values + earlier.heads;
            if(heads * HostTuning::shortRun > size)
                reduceShortRuns(
                    runKeys, runValues, ending, isHead + head, keys.data() + first + head, values + first + head, op);
            else
                for(std::size_t run = 0; run != ending; ++run)
                {
                    auto const next = findHead(isHead, head + 1, size);
                    runKeys[run] = keys[first + head];
                    runValues[run] = reducePiece(head, next);
                    head = next;
                }
            if(fitting == heads)
                runKeys[heads - 1] = keys[first + lastHead];
        };
        inParallel<TTag>(workers, [&](IndexRange) { chain.runWorker(processTile); });
        out.finish(chain.total().value);
    }
}
