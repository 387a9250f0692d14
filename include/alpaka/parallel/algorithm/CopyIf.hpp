// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Stream compaction, in one pass over memory. The predicate sees each element once.

#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/CopyIfTiles.hpp>
#include <alpaka/parallel/algorithm/HostCopyIf.hpp>

#include <cstddef>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename TTag, typename T, typename TIn, typename TPredicate>
    void copyIfSpans(
        Executor<TTag> const& executor,
        Span<T> out,
        std::size_t* count,
        Span<TIn> in,
        TPredicate const& predicate)
    {
        static_assert(std::is_same_v<T const, TIn>, "alpaka::copyIf: destination and input need one element type");
        checkApart("copyIf", out, in);
        if constexpr(runsAsKernels<TTag>())
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning) { copyIfTiles<TTuning>(executor, out, count, in, predicate); });
        else
            enqueueOnHost(executor, [=] { *count = copyIfChunks<TTag>(out, in, predicate); });
    }
}

namespace alpaka
{
    //! Copies the elements that pass to the front of `out`, in order. Waits, and returns how many passed.
    //! `out` may be shorter than `in`; if they do not all fit, it throws std::length_error once `out` is full.
    template<typename TTag, detail::Spannable TOut, detail::Spannable TIn, typename TPredicate>
    std::size_t copyIf(Executor<TTag> const& executor, TOut&& out, TIn const& in, TPredicate const& predicate)
    {
        detail::AlgorithmCall call{"copyIf", executor};
        auto const destination = call.output(std::forward<TOut>(out));
        auto const passed = call.template fetch<std::size_t>(
            [&](std::size_t* count) { detail::copyIfSpans(executor, destination, count, call.input(in), predicate); });
        if(passed > destination.size())
            detail::fail<std::length_error>(
                {"alpaka::copyIf: ",
                 passed,
                 " elements pass, but the destination has ",
                 destination.size(),
                 "; allocate more"});
        return passed;
    }

    //! This form does not wait. The one std::size_t of `count` receives how many passed, whether or not they all fit.
    template<
        typename TTag,
        detail::Spannable TOut,
        detail::Spannable TCount,
        detail::Spannable TIn,
        typename TPredicate>
    void copyIf(Executor<TTag> const& executor, TOut&& out, TCount&& count, TIn&& in, TPredicate const& predicate)
    {
        static_assert(std::is_same_v<detail::ElementOf<TCount>, std::size_t>, "alpaka::copyIf: count in a std::size_t");
        detail::AlgorithmCall call{"copyIf", executor};
        detail::copyIfSpans(
            executor,
            call.output(std::forward<TOut>(out)),
            call.result(std::forward<TCount>(count)),
            call.input(std::forward<TIn>(in)),
            predicate);
    }
}
