// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/HistogramTiles.hpp>
#include <alpaka/parallel/algorithm/HostHistogram.hpp>

#include <cstdint>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka
{
    //! Overwrites `bins[k]` with the number of elements for which `binOf(element)` is `k`. An element whose bin is
    //! negative or past the end is not counted. The bins are integers of 32 or 64 bits, of which one could count
    //! all the elements.
    template<typename TTag, detail::Spannable TBins, detail::Spannable TIn, typename TBinOf>
    void histogram(Executor<TTag> const& executor, TBins&& bins, TIn&& in, TBinOf const& binOf)
    {
        using Counter = detail::ElementOf<TBins>;
        static_assert(
            std::is_integral_v<Counter> && (sizeof(Counter) == 4 || sizeof(Counter) == 8),
            "alpaka::histogram: the bins come first, and must be integers of 32 or 64 bits");
        detail::AlgorithmCall call{"histogram", executor};
        auto const counters = call.output(std::forward<TBins>(bins));
        auto const elements = call.input(std::forward<TIn>(in));
        if(elements.size() > static_cast<std::uint64_t>(detail::highest<Counter>))
            detail::fail<std::length_error>(
                {"alpaka::histogram: ",
                 elements.size(),
                 " elements could overflow a bin, which counts to ",
                 detail::highest<Counter>,
                 "; use bins of 64 bits"});
        detail::checkApart("histogram", counters, elements);
        if(counters.empty())
            return;
        if constexpr(detail::runsAsKernels<TTag>())
            detail::withTuning(
                executor,
                [&]<typename TTuning>(TTuning)
                { detail::histogramTiles<TTuning>(executor, counters, elements, binOf); });
        else
            detail::enqueueOnHost(executor, [=] { detail::histogramChunks<TTag>(counters, elements, binOf); });
    }
}
