// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The two ways in which loops on the host find the candidates of topK.

#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/search/RadixSelect.hpp>
#include <alpaka/parallel/search/SearchOrder.hpp>
#include <alpaka/parallel/sort/GuardedOrder.hpp>
#include <alpaka/parallel/sort/HostMergeSort.hpp>
#include <alpaka/parallel/sort/Items.hpp>

#include <cstddef>
#include <vector>

namespace alpaka::detail
{
    template<typename TOrder, typename T>
    void countSelectDigit(
        std::size_t* counts,
        T const* in,
        std::size_t first,
        std::size_t last,
        SelectPass const pass,
        Cutoff const cutoff)
    {
        for(auto i = first; i != last; ++i)
        {
            auto const bits = TOrder::bitsOf(in[i]);
            std::uint64_t const bin = pass.isOfIndex ? cutoff.indexBinOf(pass, bits, i) : cutoff.keyBinOf(pass, bits);
            if(bin < pass.bins)
                ++counts[bin];
        }
    }

    template<typename TTag, typename TOrder, typename T>
    Cutoff findCutoffChunks(Span<T const> in, std::size_t k, std::size_t room)
    {
        auto const chunks = chunksFor<TTag>(in.size(), HostTuning::minPlainChunk);
        std::vector<std::size_t> counts;
        Cutoff cutoff{};
        auto const countDigit = [&](SelectPass const& pass)
        {
            if(cutoff.isFinal)
                return;
            counts.assign(chunks * selectBins, 0);
            auto const countChunk = [=, all = counts.data()](std::size_t chunk, std::size_t first, std::size_t last)
            { countSelectDigit<TOrder>(all + chunk * selectBins, in.data(), first, last, pass, cutoff); };
            forEachChunk<TTag>(in.size(), chunks, countChunk);

            std::size_t earlier = 0;
            for(unsigned bin = 0; bin != pass.bins; ++bin)
            {
                std::size_t count = 0;
                for(std::size_t chunk = 0; chunk != chunks; ++chunk)
                    count += counts[chunk * selectBins + bin];
                if(cutoff.liesIn(pass, earlier, count))
                {
                    cutoff = cutoff.refined(pass, bin, earlier, count);
                    return;
                }
                earlier += count;
            }
        };
        forEachSelectPass<T>(in.size(), k, room, countDigit);
        return cutoff;
    }

    template<typename T, typename TIndex>
    ALPAKA_FN_HOST_ACC void setCandidate(
        sorting::Items<T, TIndex> const& items,
        std::size_t slot,
        T const* in,
        std::size_t index)
    {
        items.keys[slot] = in[index];
        if constexpr(sorting::Items<T, TIndex>::hasValues)
            items.values[slot] = static_cast<TIndex>(index);
    }

    //! Writes the first `k` in order of the elements [first, last) to `out`. It collects those that beat the k-th so
    //! far, and sorts whenever it has `k` more. `work` has room for `4 * k` items.
    //! \pre There are at least `k` elements.
    template<typename TItems, typename T, typename TOrder>
    void keepForemost(
        TItems const out,
        TItems const work,
        T const* in,
        IndexRange range,
        std::size_t k,
        TOrder const& order)
    {
        sorting::GuardedOrder<TOrder> guarded{order};
        T bar = in[range.first];
        std::size_t count = 0;
        auto const prune = [&]
        {
            sorting::sortRun(work, work + 2 * k, false, count, guarded);
            guarded.rethrow();
            bar = work.keys[k - 1];
            count = k;
        };
        for(; count != k; ++count)
            setCandidate(work, count, in, range.first + count);
        prune();
        forEachBefore(
            in,
            range.first + k,
            range.last,
            bar,
            order,
            [&](std::size_t i)
            {
                setCandidate(work, count, in, i);
                if(++count == 2 * k)
                    prune();
            });
        prune();
        sorting::copyRun(out, work, k);
    }
}
