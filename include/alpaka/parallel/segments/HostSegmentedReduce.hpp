// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! segmentedReduce as loops on the host, with one part for each worker.

#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/HostReduce.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/segments/SegmentParts.hpp>

#include <cstddef>
#include <vector>

namespace alpaka::detail
{
    template<typename TOffset>
    SegmentCut findCut(SegmentParts<TOffset> const& parts, std::size_t part)
    {
        std::size_t low = 0;
        for(auto high = parts.segments; low != high;)
        {
            auto const middle = low + (high - low) / 2;
            if(parts.endsBefore(middle, part))
                low = middle + 1;
            else
                high = middle;
        }
        return parts.cut(part, low);
    }

    //! Reduces the segments that end between the cuts, and returns the part's tail. A segment that was split gets its
    //! last piece only.
    template<typename T, typename TIn, typename TOffset, typename TOp>
    Partial<T> reducePart(
        T* out,
        TIn const* in,
        SegmentParts<TOffset> const parts,
        SegmentCut const from,
        SegmentCut const to,
        T const init,
        TOp const op)
    {
        auto const reducePiece = [&](std::size_t first, std::size_t last)
        { return reduceRun<T>(last - first, op, Identity{}, in + first); };
        for(auto segment = from.segment; segment < to.segment; ++segment)
        {
            auto const begin = parts.offset(segment);
            auto const end = parts.offset(segment + 1);
            if(!parts.isValid(begin, end))
                failSegment(segment, begin, end, parts.elements);
            auto const first = max(begin, from.element);
            if(first == end)
                out[segment] = init;
            else
            {
                T const piece = reducePiece(first, end);
                out[segment] = first == begin ? static_cast<T>(op(init, piece)) : piece;
            }
        }
        auto const first = max(parts.offset(to.segment), from.element);
        return first < to.element ? Partial<T>{reducePiece(first, to.element), true} : Partial<T>{};
    }

    template<typename TTag, typename T, typename TIn, typename TOffset, typename TOp>
    void segmentedReduceChunks(Span<T> out, Span<TIn const> in, TOffset const* offsets, T const& init, TOp const& op)
    {
        SegmentParts<TOffset> parts{offsets, out.size(), in.size(), 64};
        parts.divide(core::divCeil(parts.units(), chunksFor<TTag>(parts.units() * parts.unit)));
        std::vector<Partial<T>> tails(parts.count);
        inParallel<TTag>(
            parts.count,
            [&](IndexRange own)
            {
                for(auto part = own.first; part != own.last; ++part)
                    tails[part] = reducePart(
                        out.data(), in.data(), parts, findCut(parts, part), findCut(parts, part + 1), init, op);
            });

        for(std::size_t part = 1; part != parts.count; ++part)
            if(auto const from = findCut(parts, part); parts.endsSplitSegment(from, findCut(parts, part + 1)))
            {
                T total = init;
                for(auto earlier = parts.firstPartOf(from.segment); earlier != part; ++earlier)
                    total = static_cast<T>(op(total, tails[earlier].value));
                out[from.segment] = static_cast<T>(op(total, out[from.segment]));
            }
    }
}
