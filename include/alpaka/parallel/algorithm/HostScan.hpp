// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The scans as loops on the host. A scan is exclusive if its `init` exists.

#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/ChainedScan.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/HostReduce.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Partial.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! Scans `count` elements on one core. `sum` is the combination of everything before them.
    template<bool TExclusive, typename T, typename TIn, typename TOp>
    void scanRun(std::size_t count, T* out, TIn const* in, T sum, TOp const op)
    {
        auto const combine = [&](T const& a, T const& b) { return static_cast<T>(op(a, b)); };
        std::size_t i = 0;
        // Of the seven operations for four elements, only one waits for the previous four.
        if constexpr(std::is_arithmetic_v<T>)
            for(; i + 4 <= count; i += 4)
            {
                auto const first1 = static_cast<T>(in[i]);
                auto const first2 = combine(first1, static_cast<T>(in[i + 1]));
                auto const first3 = combine(first2, static_cast<T>(in[i + 2]));
                auto const first4 = combine(first3, static_cast<T>(in[i + 3]));
                T const sums[]
                    = {sum, combine(sum, first1), combine(sum, first2), combine(sum, first3), combine(sum, first4)};
                out[i] = sums[!TExclusive];
                out[i + 1] = sums[!TExclusive + 1];
                out[i + 2] = sums[!TExclusive + 2];
                out[i + 3] = sums[!TExclusive + 3];
                sum = sums[4];
            }
        for(; i != count; ++i)
        {
            T const next = combine(sum, static_cast<T>(in[i]));
            out[i] = TExclusive ? sum : next;
            sum = next;
        }
    }

    template<typename TTag, typename T, typename TIn, typename TOp>
    void scanChunks(Span<T> out, TIn const* in, Partial<T> const& init, TOp const& op)
    {
        auto const scanAfter = [&](std::size_t first, std::size_t last, Partial<T> const& earlier)
        {
            if(init.exists)
                return scanRun<true>(last - first, out.data() + first, in + first, earlier.value, op);
            T const sum = earlier.followedBy(static_cast<T>(in[first]), op);
            out[first] = sum;
            scanRun<false>(last - first - 1, out.data() + first + 1, in + first + 1, sum, op);
        };
        auto const workers = chunksFor<TTag>(out.size(), HostTuning::minPlainChunk);
        if(workers == 1)
            return scanAfter(0, out.size(), init);

        ChainedScan chain{out.size(), hostTileSize<T>(out.size(), workers), init};
        auto const processTile = [&](std::size_t first, std::size_t last)
        {
            T const sum = reduceRun<T>(last - first, op, Identity{}, in + first);
            auto const prefix = chain.appendAggregate(first, [&](Partial<T>& total) { total.append(sum, op); });
            scanAfter(first, last, prefix);
        };
        inParallel<TTag>(workers, [&](IndexRange) { chain.runWorker(processTile); });
    }
}
