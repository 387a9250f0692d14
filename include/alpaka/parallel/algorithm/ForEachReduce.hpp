// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEach and a reduction of what its function returns, in one pass over the data.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/ForEach.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Accumulator.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/HostReduce.hpp>
#include <alpaka/parallel/algorithm/Reduce.hpp>
#include <alpaka/parallel/algorithm/ReduceIndices.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/vec/MapIdx.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Calls the function for the index that stands at a position in row-major order.
    template<typename TExtent, typename TFunction, typename TPositions, typename... TArgs>
    struct AtPosition;

    template<typename TExtent, typename TFunction, std::size_t... TPositions, typename... TArgs>
    struct AtPosition<TExtent, TFunction, std::index_sequence<TPositions...>, TArgs...>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_ACC ALPAKA_FN_INLINE auto operator()(std::size_t position) const
        {
            TExtent index;
            if constexpr(isVec<TExtent>)
                index = unflatten(position, extent);
            else
                index = static_cast<TExtent>(position);
            checkOpaqueIndex<TExtent, TFunction, TArgs...>(index);
            return call.kernel(TExtent{index}, static_cast<Argument<TPositions, TArgs> const&>(call).value...);
        }

        TExtent extent;
        Call<TFunction, std::index_sequence<TPositions...>, TArgs...> call;
    };

    //! Writes the function's results one after another.
    template<typename T, typename TFunction>
    struct StoreResults
    {
        template<typename TExtent, typename... TArgs>
        void operator()(TExtent const& index, TArgs const&... args) const
        {
            *next++ = static_cast<T>(function(TExtent{index}, args...));
        }

        TFunction function;
        mutable T* next;
    };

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
        using Value = ReturnedBy<TFunction, TExtent, TArgs const&...>;
        if constexpr(
            checkReduction<T, TEpilogue>() && checkForEach<TExtent, TFunction, TArgs...>()
            && checkAccumulator<T, Value, TOp, TEpilogue>())
        {
            auto const count = countIndices<TFunction, TArgs...>(call, extent);
            if constexpr(runsAsKernels<TTag>())
            {
                constexpr bool isNarrow = std::is_signed_v<TExtent> && sizeof(TExtent) <= sizeof(unsigned);
                using Position = std::conditional_t<isNarrow, unsigned, std::size_t>;
                AtPosition<TExtent, TFunction, std::index_sequence_for<TArgs...>, TArgs...> const atPosition{
                    extent, {{args}..., function}};
                withTuning(
                    executor,
                    [&]<typename TTuning>(TTuning)
                    { reduceIndicesAsKernel<TTuning, Position>(executor, epilogue, count, init, op, atPosition); });
            }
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
    //! Its members have been checked already. Some, such as nvcc's lambdas, are copyable only according to this trait.
    template<typename... TParts>
    struct IsKernelArgumentTriviallyCopyable<detail::AtPosition<TParts...>> : std::true_type
    {
    };

    //! `forEach`, which then waits, and returns `init` and the function's results, combined in row-major order. Its
    //! type, the operator and the rounding are as for `transformReduce`.
    template<typename TTag, typename TExtent, typename TInit, typename TOp, typename TFunction, typename... TArgs>
    auto forEachReduce(
        Executor<TTag> const& executor,
        TExtent const& extent,
        TInit init,
        TOp const& op,
        TFunction const& function,
        TArgs&&... args)
        -> detail::AccumulatorFor<TInit, TOp, TFunction, TExtent, detail::Passed<TTag, TArgs&> const&...>
    {
        using T = detail::AccumulatorFor<TInit, TOp, TFunction, TExtent, detail::Passed<TTag, TArgs&> const&...>;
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
        using T
            = detail::AccumulatorInto<TResult, TInit, TOp, TFunction, TExtent, detail::Passed<TTag, TArgs> const&...>;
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

template<typename TExtent, typename TFunction, typename... TRest>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::AtPosition<TExtent, TFunction, TRest...>>
    : AllowsDependentLaunch<TFunction>
{
};
