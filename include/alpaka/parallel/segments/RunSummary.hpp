// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How stretches of an array with runs in them combine.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Span.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Sums up some consecutive elements: how many of them start a run, and the values since the last such one.
    template<typename T, typename TCount = std::size_t>
    struct RunSummary
    {
        T tail;
        TCount heads;
    };

    template<typename TOp>
    struct JoinRuns
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T, typename TCount>
        ALPAKA_FN_HOST_ACC RunSummary<T, TCount> operator()(
            RunSummary<T, TCount> const& a,
            RunSummary<T, TCount> const& b) const
        {
            return {b.heads != 0 ? b.tail : static_cast<T>(op(a.tail, b.tail)), a.heads + b.heads};
        }

        TOp const& op;
    };

    //! Runs that do not fit are counted, but not written.
    template<typename TKey, typename T>
    struct RunOutput
    {
        TKey* keys;
        T* values;
        std::size_t room;
        std::size_t* count;

        //! The head of each run ends the run before it. This ends the last one.
        ALPAKA_FN_HOST_ACC void finish(RunSummary<T> const& all) const
        {
            if(all.heads != 0 && all.heads <= room)
                values[all.heads - 1] = all.tail;
            *count = all.heads;
        }
    };
}
