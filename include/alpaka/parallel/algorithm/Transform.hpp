// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/StreamingStores.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/HostTransform.hpp>
#include <alpaka/parallel/algorithm/TransformTiles.hpp>

#include <cstddef>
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
}

namespace alpaka
{
    //! `out[i] = function(in[i]...)`, for any number of inputs of the size of `out`. `out` may be one of them.
    template<typename TTag, detail::Spannable TOut, typename TFunction, detail::Spannable... TIns>
    void transform(Executor<TTag> const& executor, TOut&& out, TFunction const& function, TIns&&... in)
    {
        detail::AlgorithmCall call{"transform", executor};
        detail::transformSpans(
            executor, call.output(std::forward<TOut>(out)), function, call.input(std::forward<TIns>(in))...);
    }
}
