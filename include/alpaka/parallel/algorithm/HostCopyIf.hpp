// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `copyIf` as loops on the host.

#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/ChainedScan.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Sets a flag for each element that passes, and returns how many do.
    template<typename T, typename TPredicate>
    std::size_t flagItems(std::size_t count, bool* __restrict flags, T const* in, TPredicate const predicate)
    {
        unsigned passed = 0;
        for(std::size_t i = 0; i != count; ++i)
        {
            flags[i] = static_cast<bool>(predicate(in[i]));
            passed += flags[i] ? 1 : 0;
        }
        return passed;
    }

    //! Fills `out` with the first flagged elements. \pre There are enough of them.
    template<typename T>
    void compactItems(Span<T> out, bool const* flags, T const* in)
    {
        T* next = out.begin();
        for(std::size_t i = 0; next != out.end(); ++i)
        {
            // For a small element, a needless copy costs less than a mispredicted branch.
            if(sizeof(T) <= 32 || flags[i])
                *next = in[i];
            next += flags[i] ? 1 : 0;
        }
    }

    template<typename TTag, typename T, typename TPredicate>
    std::size_t copyIfChunks(Span<T> out, Span<T const> in, TPredicate const& predicate)
    {
        auto const workers = chunksFor<TTag>(in.size());
        ChainedScan<std::size_t> chain{in.size(), min(hostTileSize<T>(in.size(), workers), HostTuning::tileFlags), 0};
        auto const processTile = [&](std::size_t first, std::size_t last)
        {
            bool flags[HostTuning::tileFlags];
            auto const count = flagItems(last - first, flags, in.data() + first, predicate);
            auto const prefix = chain.appendAggregate(first, [&](std::size_t& total) { total += count; });
            auto const start = min(prefix, out.size());
            compactItems(out.slice(start, min(count, out.size() - start)), flags, in.data() + first);
        };
        inParallel<TTag>(workers, [&](IndexRange) { chain.runWorker(processTile); });
        return chain.total();
    }
}
