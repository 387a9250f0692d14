// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/StreamingStores.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

//! Precedes a loop over one cache line. Without it, g++ -O2 would pass the line through the stack.
#if BOOST_COMP_GNUC && !BOOST_COMP_CLANG && !BOOST_COMP_NVCC
#    define ALPAKA_DETAIL_UNROLL_LINE ALPAKA_DETAIL_PRAGMA(GCC unroll 16)
#else
#    define ALPAKA_DETAIL_UNROLL_LINE
#endif

namespace alpaka::detail
{
    template<typename TTile>
    struct TransformTile
    {
        template<typename TAcc, typename TOut, typename TFunction, typename... TIns>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            std::size_t count,
            bool isAligned,
            TOut* out,
            TFunction const& function,
            TIns const*... in) const
        {
            visitTile<TTile, TAcc, Unpacked<TTile>>(
                placeIn<TTile::threads>(acc),
                std::size_t{getIdx<Grid, Blocks>(acc)[0]} * TTile::size,
                count,
                isAligned,
                [&](auto const& slice) { slice.store(out, slice.template map<TOut>(function, in...)); });
        }
    };

    template<typename TTuning, typename TTag, typename TOut, typename TFunction, typename... TIns>
    void transformTiles(Executor<TTag> const& executor, Span<TOut> out, TFunction const& function, TIns const*... in)
    {
        using Shape = Tile<typename TTuning::Transform, TOut, TIns...>;
        constexpr std::size_t most = TTuning::maxBlocksPerLaunch * Shape::size;
        bool const isAligned = (Shape::isAligned(out.data()) && ... && Shape::isAligned(in));
        for(std::size_t first = 0; first < out.size(); first += most)
        {
            auto const count = min(most, out.size() - first);
            auto const tiles = core::divCeil<std::size_t>(count, Shape::size);
            launchTiles<Shape, allowDependentLaunch<TOut, TFunction, TIns...>>(
                executor, tiles, TransformTile<Shape>{}, count, isAligned, out.data() + first, function, in + first...);
        }
    }

    //! With this function and no input, a transform clears an array.
    struct Zero
    {
        ALPAKA_FN_HOST_ACC int operator()() const
        {
            return 0;
        }
    };

    //! One core's transform. It computes a whole cache line before it stores any of it, which lets the compiler use
    //! SIMD although `out` may be an input. The function comes by value, so that no store can change it.
    template<typename TStreaming, typename TOut, typename TFunction, typename... TIns>
    void transformRun(std::size_t count, bool streams, TOut* out, TFunction const function, TIns const*... in)
    {
        std::size_t i = 0;
        auto const transformOne = [&] { out[i] = static_cast<TOut>(function(in[i]...)); };
        if constexpr(isPackable<TOut>)
        {
            constexpr unsigned perLine = cacheLineBytes / sizeof(TOut);
            auto const transformLines = [&](auto const& store)
            {
                for(; i + perLine <= count; i += perLine)
                {
                    alignas(cacheLineBytes) unsigned char line[cacheLineBytes];
                    ALPAKA_DETAIL_UNROLL_LINE
                    for(std::size_t k = 0; k != perLine; ++k)
                        ::new(line + k * sizeof(TOut)) TOut(static_cast<TOut>(function(in[i + k]...)));
                    store(out + i, line);
                }
            };
            auto const startsLine = [&] { return reinterpret_cast<std::uintptr_t>(out + i) % cacheLineBytes == 0; };
            for(; i != min<std::size_t>(count, perLine) && !startsLine(); ++i)
                transformOne();
            if(streams && startsLine())
            {
                transformLines([](void* to, void const* line) { TStreaming::storeLine(to, line); });
                TStreaming::fence();
            }
            else
                transformLines([](void* to, void const* line) { __builtin_memcpy(to, line, cacheLineBytes); });
        }
        for(; i != count; ++i)
            transformOne();
    }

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
}

namespace alpaka
{
    //! `out[i] = function(in[i]...)`, for any number of inputs of the size of `out`. `out` may be one of them.
    template<typename TTag, detail::Spannable TOut, typename TFunction, detail::Spannable... TIns>
    void transform(Executor<TTag> const& executor, TOut&& out, TFunction const& function, TIns&&... in)
    {
        detail::ContainerGuard const guard{"transform", executor, detail::hasStandardContainer<TOut, TIns...>};
        detail::transformSpans(
            executor,
            detail::outputOf(executor, std::forward<TOut>(out)),
            function,
            detail::inputOf(executor, std::forward<TIns>(in))...);
    }
}

template<>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::Zero> : std::true_type
{
};
