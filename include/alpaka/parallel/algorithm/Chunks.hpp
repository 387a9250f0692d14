// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How the loops on the host divide an array among their workers. All of this runs within a host task.

#include <alpaka/core/IndexRange.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/HostTuning.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Returns how many workers `count` elements keep busy, if each is to get at least `minChunk` of them.
    template<typename TTag>
    std::size_t chunksFor(std::size_t count, std::size_t minChunk = HostTuning::minChunk)
    {
        return count / 2 < minChunk ? 1 : min<std::size_t>(count / minChunk, workerCount<TTag>());
    }

    //! Calls `body(chunk, first, last)` in parallel for consecutive chunks of [0, count).
    //! \pre `chunks` is from `chunksFor`, so that only an empty array has an empty chunk.
    template<typename TTag, typename TBody>
    void forEachChunk(std::size_t count, std::size_t chunks, TBody const& body)
    {
        inParallel<TTag>(
            chunks,
            [count, chunks, body](IndexRange own)
            {
                constexpr std::size_t unit = 64; // Two workers then never write to one cache line.
                for(auto chunk = own.first; chunk != own.last; ++chunk)
                {
                    auto const units = IndexRange{0, core::divCeil(count, unit)}.part(chunk, chunks);
                    body(chunk, units.first * unit, min<std::size_t>(units.last * unit, count));
                }
            });
    }
}
