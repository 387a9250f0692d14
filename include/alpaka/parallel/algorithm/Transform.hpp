// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/StreamingStores.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/HostTransform.hpp>
#include <alpaka/parallel/algorithm/LoopNest.hpp>
#include <alpaka/parallel/algorithm/TransformStrided.hpp>
#include <alpaka/parallel/algorithm/TransformTiles.hpp>
#include <alpaka/parallel/span/Overlap.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename TTag, typename TOut, typename TFunction, typename... TIns>
    void transformSpans(Executor<TTag> const& executor, Span<TOut> out, TFunction const& function, Span<TIns>... in)
    {
        (checkElementwise("transform", out, in), ...);
        if constexpr(runsAsKernels<TTag>())
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning) { transformTiles<TTuning>(executor, out, function, in.data()...); });
        else
        {
            using Streaming = StreamingStores<DevOfTag<TTag>>;
            bool const streams = Streaming::isWorthwhile(out.size() * (sizeof(TOut) + ... + sizeof(TIns)))
                              && ((static_cast<void const*>(out.data()) != in.data()) && ...);
            auto const chunk = [=](std::size_t, std::size_t first, std::size_t last)
            { transformRun<Streaming>(last - first, streams, out.data() + first, function, in.data() + first...); };
            enqueueOnHost(executor, [=] { forEachChunk<TTag>(out.size(), chunksFor<TTag>(out.size()), chunk); });
        }
    }

    template<typename TTag, typename TOut, std::size_t N, typename TFunction, typename... TIns>
    void transformArrays(
        AlgorithmCall<TTag> const& call,
        Span<TOut, N, Strided> const& out,
        TFunction const& function,
        Span<TIns, N, Strided> const&... in)
    {
        Footprint<N> const written{out};
        [[maybe_unused]] auto const checkInput = [&](Footprint<N> const& read)
        {
            checkSameExtents(call.name(), "the destination", written.extents, read.extents);
            if(!written.coincidesWith(read))
                checkDisjoint(call.name(), written, read, "use the very same elements, or separate memory");
        };
        (checkInput(Footprint<N>{in}), ...);
        checkDistinctElements(call.name(), written);
        if(out.empty())
            return;

        LoopNest<max<std::size_t>(N, 2), 1 + sizeof...(TIns)> loops{out, in...};
        loops.follow(0);
        loops.fuse();
        if(loops.template isContiguous<TOut, TIns...>())
            return transformSpans(
                call.executor(), Span{out.data(), out.size()}, function, Span{in.data(), in.size()}...);
        bool const isCrossed = loops.pairWithCrossingLoop();
        loops.withSpans(
            [&](auto const&... arrays) { transformByTiles(call.executor(), isCrossed, function, arrays...); },
            out.data(),
            in.data()...);
    }

    //! `transform` under the name of `call`.
    template<typename TTag, typename TOut, typename TFunction, typename... TIns>
    void transformViews(AlgorithmCall<TTag>& call, TOut&& out, TFunction const& function, TIns&&... in)
    {
        if constexpr((isSequence<TOut> && ... && isSequence<TIns>))
            transformSpans(
                call.executor(), call.output(std::forward<TOut>(out)), function, call.input(std::forward<TIns>(in))...);
        else if constexpr(checkSameRank<TOut, TIns...>())
            transformArrays(
                call,
                stridedOutput(call, std::forward<TOut>(out)),
                function,
                stridedInput(call, std::forward<TIns>(in))...);
    }

    //! A transform with this function and no input fills an array.
    template<typename T>
    struct Constant
    {
        ALPAKA_FN_HOST_ACC T operator()() const
        {
            return value;
        }

        T value;
    };
}

namespace alpaka
{
    template<typename T>
    struct IsKernelArgumentTriviallyCopyable<detail::Constant<T>> : std::bool_constant<detail::isBitwiseCopyable<T>>
    {
    };

    //! `out[i] = function(in[i]...)`, for any number of inputs with the extents of `out`, each in any layout.
    //! `out` may be one of them.
    template<typename TTag, detail::Spannable TOut, typename TFunction, detail::Spannable... TIns>
    void transform(Executor<TTag> const& executor, TOut&& out, TFunction const& function, TIns&&... in)
    {
        detail::AlgorithmCall call{"transform", executor};
        detail::transformViews(call, std::forward<TOut>(out), function, std::forward<TIns>(in)...);
    }
}
