// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions of arrays. Each block or worker reduces a fixed part, and one then reduces their results, so no timing
//! has a say in the grouping.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/Fold.hpp>
#include <alpaka/parallel/algorithm/Receiver.hpp>
#include <alpaka/parallel/algorithm/ReduceTiles.hpp>
#include <alpaka/parallel/algorithm/Total.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! `total` and `foldChunk(first, last)` of consecutive chunks, combined. No chunk is empty.
    template<typename TTag, typename T, typename TOp, typename TFoldChunk>
    T reduceChunks(std::size_t count, std::size_t minChunk, T total, TOp const& op, TFoldChunk const& foldChunk)
    {
        auto const chunks = chunksFor<TTag>(count, minChunk);
        if(chunks == 1)
            return count == 0 ? total : static_cast<T>(op(total, foldChunk(0, count)));
        std::vector<Partial<T>> sums(chunks);
        forEachChunk<TTag>(
            count,
            chunks,
            [foldChunk, sum = sums.data()](std::size_t chunk, std::size_t first, std::size_t last)
            { sum[chunk].value = foldChunk(first, last); });
        for(auto const& sum : sums)
            total = static_cast<T>(op(total, sum.value));
        return total;
    }

    template<
        typename TTag,
        typename TReceive,
        typename T,
        typename TOp,
        typename TFunction,
        typename TIn,
        typename... TIns>
    void reduceSpans(
        Executor<TTag> const& executor,
        TReceive const& receive,
        T const& init,
        TOp const& op,
        TFunction const& function,
        Span<TIn> in,
        Span<TIns>... more)
    {
        (checkSameSize("transformReduce", "the first input", in.size(), more.size()), ...);
        using Value = ReturnedBy<TFunction, TIn&, TIns&...>;
        if constexpr(!checkReduction<T, TReceive>() || !checkTotal<T, Value, TOp, TReceive>())
            return;
        else if constexpr(runsAsKernels<TTag>())
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                { reduceTiles<TTuning>(executor, receive, in.size(), init, op, function, in.data(), more.data()...); });
        else
        {
            constexpr auto least
                = std::is_same_v<TFunction, Identity> ? HostTuning::minPlainChunk : HostTuning::minChunk;
            auto const foldChunk = [=](std::size_t first, std::size_t last)
            { return fold<T>(last - first, op, function, in.data() + first, more.data() + first...); };
            enqueueOnHost(executor, [=] { receive(reduceChunks<TTag>(in.size(), least, init, op, foldChunk)); });
        }
    }
}

namespace alpaka
{
    //! Waits, and returns `init` and all `function(in[i]...)`, combined in that order. They combine in the type of
    //! `init`, or in a wider one if that cannot hold the function's results.
    //! `op` is associative, and need not commute. The same call on the same device gives the same bits.
    template<typename TTag, typename TInit, typename TOp, typename TFunction, detail::Spannable... TIns>
    auto transformReduce(
        Executor<TTag> const& executor,
        TInit init,
        TOp const& op,
        TFunction const& function,
        TIns&&... in) -> detail::WidenedTotal<TInit, TOp, TFunction, detail::ElementOf<TIns> const&...>
    {
        static_assert(sizeof...(TIns) != 0, "alpaka::transformReduce: pass the inputs after the function");
        using T = detail::WidenedTotal<TInit, TOp, TFunction, detail::ElementOf<TIns> const&...>;
        T const start = detail::initAs<T>("reduce", init);
        return detail::fetchResult<T>(
            executor,
            [&](T* result)
            {
                detail::reduceSpans(
                    executor, detail::StoreTo<T>{result}, start, op, function, detail::inputOf(executor, in)...);
            });
    }

    //! `transformReduce` into the one element of `result`, in whose type it combines. It does not wait.
    //! Or `result` is a function, which the device calls once with what `transformReduce` would return.
    template<
        typename TTag,
        typename TResult,
        typename TInit = detail::TotalOf<TResult>,
        typename TOp,
        typename TFunction,
        detail::Spannable... TIns>
    void transformReduceInto(
        Executor<TTag> const& executor,
        TResult&& result,
        TInit const& init,
        TOp const& op,
        TFunction const& function,
        TIns&&... in)
    {
        static_assert(sizeof...(TIns) != 0, "alpaka::transformReduceInto: pass the inputs after the function");
        using T = detail::TotalInto<TResult, TInit, TOp, TFunction, detail::ElementOf<TIns> const&...>;
        detail::ContainerGuard const guard{
            "transformReduceInto", executor, detail::hasStandardContainer<TResult, TIns...>};
        detail::reduceSpans(
            executor,
            detail::receiverFor("transformReduceInto", executor, std::forward<TResult>(result)),
            detail::initAs<T>("transformReduceInto", init),
            op,
            function,
            detail::inputOf(executor, std::forward<TIns>(in))...);
    }

    //! `transformReduce` of the elements themselves.
    template<typename TTag, detail::Spannable TIn, typename TInit, typename TOp = Plus>
    auto reduce(Executor<TTag> const& executor, TIn const& in, TInit init, TOp const& op = {})
        -> detail::WidenedTotal<TInit, TOp, detail::Identity, detail::ElementOf<TIn> const&>
    {
        return alpaka::transformReduce(executor, init, op, detail::Identity{}, in);
    }

    //! `reduce` into `result`, which is as for `transformReduceInto`. It does not wait.
    template<
        typename TTag,
        typename TResult,
        detail::Spannable TIn,
        typename TInit = detail::TotalOf<TResult>,
        typename TOp = Plus>
    void reduceInto(Executor<TTag> const& executor, TResult&& result, TIn&& in, TInit const& init, TOp const& op = {})
    {
        using T = detail::TotalInto<TResult, TInit, TOp, detail::Identity, detail::ElementOf<TIn> const&>;
        detail::ContainerGuard const guard{"reduceInto", executor, detail::hasStandardContainer<TResult, TIn>};
        detail::reduceSpans(
            executor,
            detail::receiverFor("reduceInto", executor, std::forward<TResult>(result)),
            detail::initAs<T>("reduceInto", init),
            op,
            detail::Identity{},
            detail::inputOf(executor, std::forward<TIn>(in)));
    }
}
