// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `histogram` as loops on the host.

#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/BinIndex.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/collective/Operators.hpp>

#include <cstddef>
#include <memory>

namespace alpaka::detail
{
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
        // A page lies between two workers, because a core prefetches within one.
        auto const pitch = bins.size() + 4096 / sizeof(TCounter);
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
