// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEach on a CPU: each worker takes a run of indices in row-major order, as plain loops along the last dimension.

#include <alpaka/api/host/launch/Submit.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Executor.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace alpaka::detail
{
    //! Everything comes by value, so that no store of `function` can seem to change it.
    template<typename TExtent, typename TFunction, typename... TArgs>
    ALPAKA_DETAIL_VECTORISED void visitRun(
        IndexRange run,
        [[maybe_unused]] TExtent const extent,
        TFunction const function,
        TArgs... args)
    {
        if constexpr(!isVec<TExtent>)
            for(auto i = static_cast<TExtent>(run.first), end = static_cast<TExtent>(run.last); i < end; ++i)
                function(TExtent{i}, std::as_const(args)...);
        else if constexpr(Dim<TExtent>::value == 0)
            function(TExtent{}, std::as_const(args)...);
        else
        {
            using I = Idx<TExtent>;
            constexpr std::size_t last = Dim<TExtent>::value - 1;
            auto at = unflatten(run.first, extent);
            for(auto left = run.size(); left != 0;)
            {
                TExtent const start = at;
                auto const length = min(left, static_cast<std::uint64_t>(extent[last] - start[last]));
                for(I x = start[last], end = static_cast<I>(x + static_cast<I>(length)); x < end; ++x)
                    function(
                        makeVec<Dim<TExtent>, I>([&](std::size_t d) { return d == last ? x : start[d]; }),
                        std::as_const(args)...);
                left -= length;
                at[last] = 0;
                advance<Dim<TExtent>, I, last>(at, extent);
            }
        }
    }

    //! A task for `submitLaunch` that shares `count` indices among the back end's workers.
    template<typename TTag, typename TVisit>
    struct HostLoopTask
    {
        using Launcher = HostLoopTask;

        template<typename TQueue>
        static void launch(TQueue& queue, HostLoopTask const& task, std::size_t /* sharedBytes */)
        {
            backEndOf(queue).runOnHost(NonBlocking{}, task);
        }

        void operator()() const
        {
            inParallel<TTag>(count, visit);
        }

        std::uint64_t count;
        TVisit visit;
    };

    template<typename TTag, typename TExtent, typename TFunction, typename... TArgs>
    void forEachOnHost(
        Executor<TTag> const& executor,
        TExtent const& extent,
        std::uint64_t count,
        TFunction const& function,
        TArgs const&... args)
    {
        auto const visit = [=](IndexRange run) { visitRun(run, extent, function, args...); };
        submitLaunch(executor.queue(), HostLoopTask<TTag, decltype(visit)>{count, visit});
    }
}
