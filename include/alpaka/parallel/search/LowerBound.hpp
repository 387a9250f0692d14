// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Many binary searches in one sorted array.

#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/search/BinarySearch.hpp>
#include <alpaka/parallel/search/LowerBoundTiles.hpp>
#include <alpaka/parallel/search/SearchOrder.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename TTag, typename TIndex, typename T, typename TQuery, typename TOrder>
    void lowerBoundChunks(TIndex* out, Span<T const> sorted, Span<TQuery const> queries, TOrder const& order)
    {
        constexpr unsigned ways = sizeof(TQuery) <= 64 ? HostTuning::interleavedSearches : 1;
        forEachChunk<TTag>(
            queries.size(),
            chunksFor<TTag>(queries.size(), HostTuning::minSearchChunk),
            [=](std::size_t, std::size_t first, std::size_t last)
            {
                for(; first < last; first += ways)
                {
                    BinarySearches<TQuery, ways> const searches{queries.data(), first, 1, last};
                    std::size_t bounds[ways] = {};
                    searches.advance(bounds, sorted.data(), sorted.size(), order);
                    searches.store(out, bounds);
                }
            });
    }
}

namespace alpaka
{
    //! `out[i]` becomes the number of elements of `sorted` that are `less` than `queries[i]`. `out` may be `queries`.
    //! `sorted` must be in the order that `sort` gives with this `less`. If not, the results are unspecified, but none
    //! exceeds its size.
    template<
        typename TTag,
        detail::Spannable TOut,
        detail::Spannable TSorted,
        detail::Spannable TQueries,
        typename TLess = std::less<>>
    void lowerBound(
        Executor<TTag> const& executor,
        TOut&& out,
        TSorted&& sorted,
        TQueries&& queries,
        TLess const& less = {})
    {
        using T = detail::ElementOf<TSorted>;
        static_assert(
            std::is_same_v<T, detail::ElementOf<TQueries>> || !detail::isStandardOrder<TLess, T>,
            "alpaka::lowerBound: give the queries the type of the elements, or pass a comparator that takes one of "
            "each");
        detail::AlgorithmCall call{"lowerBound", executor};
        auto const bounds = call.output(std::forward<TOut>(out));
        auto const elements = call.input(std::forward<TSorted>(sorted));
        auto const sought = call.input(std::forward<TQueries>(queries));
        detail::checkElementwise(call.name(), bounds, sought);
        detail::checkApart(call.name(), bounds, elements);
        detail::checkHoldsIndex<detail::ElementOf<TOut>>(call.name(), elements.size());
        if(sought.empty())
            return;
        auto const order = detail::searchOrderOf<T>(less);
        if constexpr(detail::runsAsKernels<TTag>())
            detail::withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                { detail::lowerBoundTiles<TTuning>(executor, bounds.data(), elements, sought, order); });
        else
            detail::enqueueOnHost(
                executor, [=] { detail::lowerBoundChunks<TTag>(bounds.data(), elements, sought, order); });
    }
}
