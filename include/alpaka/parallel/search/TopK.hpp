// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! topK finds candidates, among which are the first `k` elements, and sorts those. Equal candidates are in the order of
//! their indices, and the sort is stable, so the result is that of sorting everything.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/ForEach.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/compact/Compact.hpp>
#include <alpaka/parallel/search/HostTopK.hpp>
#include <alpaka/parallel/search/RadixSelect.hpp>
#include <alpaka/parallel/search/RadixSelectTiles.hpp>
#include <alpaka/parallel/search/SearchOrder.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/Order.hpp>
#include <alpaka/parallel/sort/Sort.hpp>

#include <cstddef>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    struct TakeElement
    {
        template<typename TItems, typename T>
        ALPAKA_FN_ACC void operator()(std::size_t i, TItems const& out, T const* in) const
        {
            setCandidate(out, i, in, i);
        }
    };

    //! Pads the selected elements with a key that sorts last.
    template<typename TOrder>
    struct TakeSelected
    {
        template<typename TItems, typename T, typename TIndex>
        ALPAKA_FN_ACC void operator()(
            std::size_t i,
            TItems const& out,
            T const* in,
            TIndex const* indices,
            std::size_t const* selected) const
        {
            if(i < *selected)
                setCandidate(out, i, in, static_cast<std::size_t>(indices[i]));
            else
                setPadding(out, i);
        }

        template<typename TItems>
        ALPAKA_FN_ACC static void setPadding(TItems const& out, std::size_t i)
        {
            out.keys[i] = TOrder::last();
            if constexpr(TItems::hasValues)
                out.values[i] = 0;
        }
    };

    struct TakeItem
    {
        template<typename TItems>
        ALPAKA_FN_ACC void operator()(std::size_t i, TItems const& out, TItems const& in) const
        {
            out.set(i, in, i);
        }
    };

    //! Fills `room` candidates by a radix select.
    template<typename TOrder, typename TTag, typename TItems, typename T>
    void selectCandidates(
        AlgorithmCall<TTag> const& call,
        TItems const& out,
        Span<T const> in,
        std::size_t k,
        std::size_t room)
    {
        auto const& executor = call.executor();
        auto stateBuffer = scratch<SelectState>(executor, 1);
        auto indexBuffer = scratch<std::size_t>(executor, room);
        auto* const state = lend(executor, stateBuffer).data();
        auto const indices = lend(executor, indexBuffer);
        if constexpr(runsAsKernels<TTag>())
        {
            memset(executor, stateBuffer, 0);
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning) { findCutoffTiles<TTuning, TOrder>(executor, state, in, k, room); });
        }
        else
            enqueueOnHost(executor, [=] { state->cutoff = findCutoffChunks<TTag, TOrder>(in, k, room); });
        compactSpans(
            call,
            CompactOutput<Keep::Indices, std::size_t>{indices},
            &state->selected,
            in,
            UpToCutoff<TOrder>{&state->cutoff});
        forEach(executor, room, TakeSelected<TOrder>{}, out, in.data(), indices.data(), &state->selected);
    }

    //! Fills `chunks * k` candidates with the first `k` of each chunk, on the host.
    template<typename TTag, typename TItems, typename T, typename TOrder>
    void filterCandidates(
        Executor<TTag> const& executor,
        TItems const& out,
        Span<T const> in,
        std::size_t k,
        std::size_t chunks,
        TOrder const& order)
    {
        auto const spacing = 4 * k + 64; // Two workers then never write to one cache line.
        sorting::AlternateBuffer<TTag, TItems> buffer{executor, chunks * spacing};
        auto const filterChunks = [=, work = buffer.items()](IndexRange own)
        {
            for(auto chunk = own.first; chunk != own.last; ++chunk)
                keepForemost(
                    out + chunk * k,
                    work + chunk * spacing,
                    in.data(),
                    IndexRange{0, in.size()}.part(chunk, chunks),
                    k,
                    order);
        };
        enqueueOnHost(executor, [=] { inParallel<TTag>(chunks, filterChunks); });
    }

    //! \pre `k` is neither 0 nor larger than `in`.
    template<typename TTag, typename TItems, typename T, typename TLess>
    void topKItems(
        AlgorithmCall<TTag> const& call,
        TItems const& out,
        Span<T const> in,
        std::size_t k,
        TLess const& less)
    {
        using Order = decltype(sorting::orderOf<T>(less));
        auto const& executor = call.executor();
        auto const sortCandidates = [&](std::size_t count, auto const& find)
        {
            sorting::AlternateBuffer<TTag, TItems> buffer{executor, count};
            TItems const candidates = buffer.items();
            find(candidates);
            sorting::sortItems(call.name(), executor, Span{candidates.keys, count}, candidates.values, less);
            forEach(executor, k, TakeItem{}, out, candidates);
        };

        if constexpr(!runsAsKernels<TTag>())
        {
            auto const chunks = max<std::size_t>(min(in.size() / HostTuning::minPlainChunk, processorsOf(executor)), 1);
            if(in.size() / chunks / k >= (sorting::isRadixOrder<Order> ? HostTuning::filterRatio : 4))
                return sortCandidates(
                    chunks * k,
                    [&](TItems const& candidates)
                    { filterCandidates(executor, candidates, in, k, chunks, searchOrderOf<T>(less)); });
        }
        if constexpr(sorting::isRadixOrder<Order>)
            if(auto const room = k + max<std::size_t>(k / 8, 1024); in.size() > 2 * room)
                return sortCandidates(
                    room, [&](TItems const& candidates) { selectCandidates<Order>(call, candidates, in, k, room); });
        sortCandidates(
            in.size(),
            [&](TItems const& candidates) { forEach(executor, in.size(), TakeElement{}, candidates, in.data()); });
    }

    template<typename TTag, typename TOut, typename TIndex, typename T, typename TLess>
    std::size_t topKSpans(
        AlgorithmCall<TTag> const& call,
        Span<TOut> values,
        TIndex* indices,
        Span<T const> in,
        TLess const& less)
    {
        static_assert(std::is_same_v<TOut, T>, "alpaka: the destination and the input need one element type");
        checkApart(call.name(), values, in);
        auto const k = min(values.size(), in.size());
        if(k != 0)
            topKItems(call, sorting::Items<T, TIndex>{values.data(), indices}, in, k, less);
        return k;
    }
}

namespace alpaka
{
    //! Fills `values` with the largest elements, the largest first: the front of what `sort` would make of `in` under
    //! `order`. If `in` is shorter, the rest of `values` stays as it is. Returns how many it writes, and does not wait.
    template<typename TTag, detail::Spannable TValues, detail::Spannable TIn, typename TOrder = std::greater<>>
    requires(!detail::Spannable<TOrder>)
    std::size_t topK(Executor<TTag> const& executor, TValues&& values, TIn&& in, TOrder const& order = {})
    {
        detail::AlgorithmCall call{"topK", executor};
        return detail::topKSpans(
            call,
            call.output(std::forward<TValues>(values)),
            static_cast<detail::sorting::NoValue*>(nullptr),
            call.input(std::forward<TIn>(in)),
            order);
    }

    //! This form also writes where each value stands in `in`. Of equal elements, the lower index comes first.
    template<
        typename TTag,
        detail::Spannable TValues,
        detail::Spannable TIndices,
        detail::Spannable TIn,
        typename TOrder = std::greater<>>
    std::size_t topK(
        Executor<TTag> const& executor,
        TValues&& values,
        TIndices&& indices,
        TIn&& in,
        TOrder const& order = {})
    {
        detail::AlgorithmCall call{"topK", executor};
        auto const best = call.output(std::forward<TValues>(values));
        auto const positions = call.output(std::forward<TIndices>(indices));
        auto const elements = call.input(std::forward<TIn>(in));
        if(best.size() != positions.size())
            detail::fail<std::invalid_argument>(
                {"alpaka::topK: there is room for ",
                 best.size(),
                 " values but ",
                 positions.size(),
                 " indices; slice one"});
        detail::checkHoldsIndex<detail::ElementOf<TIndices>>(call.name(), elements.empty() ? 0 : elements.size() - 1);
        detail::checkDestinationsApart(call.name(), best, positions);
        detail::checkApart(call.name(), positions, elements);
        return detail::topKSpans(call, best, positions.data(), elements, order);
    }
}
