// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Accumulator.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/segments/HostSegmentedReduce.hpp>
#include <alpaka/parallel/segments/SegmentedReduceTiles.hpp>

#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka
{
    //! `out[s]` becomes `init` and the elements of `in` from `offsets[s]` up to `offsets[s + 1]`, combined in that
    //! order in the type of `out`. The work is divided by elements, so the segments may have any lengths. Offsets that
    //! descend, or lie outside `in`, throw at the next wait on a CPU, and trap on a GPU.
    template<
        typename TTag,
        detail::Spannable TOut,
        detail::Spannable TIn,
        detail::Spannable TOffsets,
        typename TOp = Plus,
        typename TInit = detail::ElementOf<TOut>>
    void segmentedReduce(
        Executor<TTag> const& executor,
        TOut&& out,
        TIn&& in,
        TOffsets&& offsets,
        TInit const& init,
        TOp const& op = {})
    {
        using T = detail::ElementOf<TOut>;
        static_assert(
            std::is_integral_v<detail::ElementOf<TOffsets>>,
            "alpaka::segmentedReduce: the offsets follow the input, and must be integers");
        detail::AlgorithmCall call{"segmentedReduce", executor};
        auto const results = call.output(std::forward<TOut>(out));
        auto const elements = call.input(std::forward<TIn>(in));
        auto const bounds = call.input(std::forward<TOffsets>(offsets));
        if(bounds.size() != results.size() + 1 && !(bounds.empty() && results.empty()))
            detail::fail<std::invalid_argument>(
                {"alpaka::segmentedReduce: ",
                 results.size(),
                 " results need ",
                 results.size() + 1,
                 " offsets, but there are ",
                 bounds.size(),
                 "; the last one is the end of the last segment"});
        detail::checkApart(call.name(), results, elements);
        detail::checkApart(call.name(), results, bounds);
        T const start = detail::initAs<T>(call.name(), init);
        if(results.empty())
            return;
        if constexpr(!detail::checkAccumulator<T, detail::ElementOf<TIn>, TOp>())
            return;
        else if constexpr(detail::runsAsKernels<TTag>())
            detail::withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                { detail::segmentedReduceTiles<TTuning>(executor, results, elements, bounds.data(), start, op); });
        else
            detail::enqueueOnHost(
                executor, [=] { detail::segmentedReduceChunks<TTag>(results, elements, bounds.data(), start, op); });
    }
}
