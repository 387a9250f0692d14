// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Prefix scans, in one pass over memory. Below the public functions, a scan is exclusive if its `init` exists.

#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Accumulator.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/HostScan.hpp>
#include <alpaka/parallel/algorithm/ScanTiles.hpp>

#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename TTag, typename T, typename TIn, typename TOp>
    void scanSpans(Executor<TTag> const& executor, Span<T> out, Span<TIn> in, Partial<T> const& init, TOp const& op)
    {
        checkElementwise(init.exists ? "exclusiveScan" : "inclusiveScan", out, in);
        if(out.empty())
            return;
        if constexpr(!checkAccumulator<T, std::remove_const_t<TIn>, TOp>())
            return;
        else if constexpr(runsAsKernels<TTag>())
            withTuning(
                executor, [&]<typename TTuning>(TTuning) { scanTiles<TTuning>(executor, out, in.data(), init, op); });
        else
            enqueueOnHost(executor, [=] { scanChunks<TTag>(out, in.data(), init, op); });
    }
}

namespace alpaka
{
    //! `out[i]` becomes `in[0]` to `in[i]`, combined in that order in the type of `out`. `out` may be `in`.
    //! `op` is associative, and need not commute. The same call on the same device gives the same bits.
    template<typename TTag, detail::Spannable TOut, detail::Spannable TIn, typename TOp = Plus>
    void inclusiveScan(Executor<TTag> const& executor, TOut&& out, TIn&& in, TOp const& op = {})
    {
        detail::AlgorithmCall call{"inclusiveScan", executor};
        detail::scanSpans(executor, call.output(std::forward<TOut>(out)), call.input(std::forward<TIn>(in)), {}, op);
    }

    //! As `inclusiveScan`, but `out[i]` becomes `init` and the elements before `in[i]`, combined.
    template<
        typename TTag,
        detail::Spannable TOut,
        detail::Spannable TIn,
        typename TOp = Plus,
        typename TInit = detail::ElementOf<TOut>>
    void exclusiveScan(Executor<TTag> const& executor, TOut&& out, TIn&& in, TInit const& init, TOp const& op = {})
    {
        detail::AlgorithmCall call{"exclusiveScan", executor};
        detail::scanSpans(
            executor,
            call.output(std::forward<TOut>(out)),
            call.input(std::forward<TIn>(in)),
            {detail::initAs<detail::ElementOf<TOut>>(call.name(), init), true},
            op);
    }
}
