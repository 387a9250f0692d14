// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEach and a reduction of what its function returns, in one pass over the data.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/ForEach.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Accumulator.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Epilogue.hpp>
#include <alpaka/parallel/algorithm/HostReduce.hpp>
#include <alpaka/parallel/algorithm/ReduceIndices.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Writes the function's results one after another.
    template<typename T, typename TFunction>
    struct StoreResults
    {
        template<typename TExtent, typename... TArgs>
        void operator()(TExtent const& index, TArgs const&... args) const
        {
            *next++ = static_cast<T>(IndexedCall<TFunction, TExtent, TArgs...>::invoke(function, index, args...));
        }

        TFunction function;
        mutable T* next;
    };

    template<typename T, typename TFunction, typename TExtent, typename... TArgs>
    struct RowCounter<StoreResults<T, TFunction>, TExtent, TArgs...> : RowCounter<TFunction, TExtent, TArgs...>
    {
    };

    //! Stands for a function of separate indices in the traits that ask what `function(index, args...)` returns.
    template<typename TFunction, typename TExtent, typename... TArgs>
    struct TakingWholeIndex
    {
        ALPAKA_FN_HOST_ACC auto operator()(TExtent const& index, TArgs const&... args) const
            -> decltype(IndexedCall<TFunction, TExtent, TArgs...>::invoke(std::declval<TFunction>(), index, args...));
    };

    template<typename TFunction, typename TExtent, typename... TArgs>
    using OfWholeIndex = std::conditional_t<
        IndexedCall<TFunction, TExtent, TArgs...>::isUnpacked && !isDeviceOnlyLambda<TFunction>,
        TakingWholeIndex<TFunction, TExtent, TArgs...>,
        TFunction>;

    //! The type in which forEachReduce combines, where no destination dictates it.
    template<typename TInit, typename TOp, typename TFunction, typename TExtent, typename... TArgs>
    using IndexAccumulator
        = AccumulatorFor<TInit, TOp, OfWholeIndex<TFunction, TExtent, TArgs...>, TExtent, TArgs const&...>;

    //! Computes a strip of values, and then reduces it. The compiler would not vectorise one loop that does both,
    //! because the function's stores need a test for overlap and the sum needs several accumulators.
    template<typename T, typename TExtent, typename TOp, typename TFunction, typename... TArgs>
    T reduceIndexRun(
        IndexRange run,
        TExtent const& extent,
        TOp const& op,
        TFunction const& function,
        TArgs const&... args)
    {
        constexpr auto length = static_cast<unsigned>(max<std::size_t>(HostTuning::stripBytes / sizeof(T), 1));
        RawArray<T, length> strip;
        Partial<T> total;
        for(auto first = run.first; first < run.last; first += length)
        {
            IndexRange const part{first, min<std::uint64_t>(first + length, run.last)};
            visitRun(part, extent, StoreResults<T, TFunction>{function, &strip[0]}, args...);
            total.append(reduceRun<T>(part.size(), op, Identity{}, &strip[0]), op);
        }
        return total.value;
    }

    template<
        typename TTag,
        typename TEpilogue,
        typename T,
        typename TExtent,
        typename TOp,
        typename TFunction,
        typename... TArgs>
    void reduceIndices(
        char const* call,
        Executor<TTag> const& executor,
        TEpilogue const& epilogue,
        TExtent const& extent,
        T const& init,
        TOp const& op,
        TFunction const& function,
        TArgs const&... args)
    {
        using Value = ReturnedBy<OfWholeIndex<TFunction, TExtent, TArgs...>, TExtent, TArgs const&...>;
        if constexpr(
            checkReduction<T, TEpilogue>() && checkForEach<TExtent, TFunction, TArgs...>()
            && checkAccumulator<T, Value, TOp, TEpilogue>())
        {
            auto const count = countIndices<IndexedCall<TFunction, TExtent, TArgs...>>(call, extent);
            if constexpr(runsAsKernels<TTag>())
                withTuning(
                    executor,
                    [&]<typename TTuning>(TTuning)
                    {
                        reduceIndicesAsKernel<TTuning>(executor, epilogue, extent, count, init, op, function, args...);
                    });
            else
            {
                auto const reduceChunk = [=](std::size_t first, std::size_t last)
                { return reduceIndexRun<T>({first, last}, extent, op, function, args...); };
                enqueueOnHost(
                    executor,
                    [=] { epilogue(reduceChunks<TTag>(count, HostTuning::minIndexChunk, init, op, reduceChunk)); });
            }
        }
    }
}

namespace alpaka
{
    //! `forEach`, which then waits, and returns `init` and the function's results, combined in row-major order. Its
    //! type, the operator and the rounding are as for `transformReduce`.
    template<typename TTag, typename TExtent, typename TInit, typename TOp, typename TFunction, typename... TArgs>
    auto forEachReduce(
        Executor<TTag> const& executor,
        TExtent const& extent,
        TInit init,
        TOp const& op,
        TFunction const& function,
        TArgs&&... args) -> detail::IndexAccumulator<TInit, TOp, TFunction, TExtent, detail::Passed<TTag, TArgs&>...>
    {
        using T = detail::IndexAccumulator<TInit, TOp, TFunction, TExtent, detail::Passed<TTag, TArgs&>...>;
        detail::AlgorithmCall call{"forEachReduce", executor};
        return call.template fetch<T>(
            [&](T* result)
            {
                detail::reduceIndices(
                    call.name(),
                    executor,
                    detail::StoreTo<T>{result},
                    extent,
                    detail::initAs<T>(call.name(), init),
                    op,
                    function,
                    call.argument(args)...);
            });
    }

    //! `forEachReduce` into `result`, which is as for `transformReduceInto`. It does not wait.
    template<
        typename TTag,
        typename TResult,
        typename TExtent,
        typename TInit = detail::ResultElement<TResult>,
        typename TOp,
        typename TFunction,
        typename... TArgs>
    void forEachReduceInto(
        Executor<TTag> const& executor,
        TResult&& result,
        TExtent const& extent,
        TInit const& init,
        TOp const& op,
        TFunction const& function,
        TArgs&&... args)
    {
        using T = detail::ResultElement<
            TResult,
            detail::IndexAccumulator<TInit, TOp, TFunction, TExtent, detail::Passed<TTag, TArgs>...>>;
        detail::AlgorithmCall call{"forEachReduceInto", executor};
        detail::reduceIndices(
            call.name(),
            executor,
            detail::epilogueFor(call, std::forward<TResult>(result)),
            extent,
            detail::initAs<T>(call.name(), init),
            op,
            function,
            call.argument(std::forward<TArgs>(args))...);
    }
}
