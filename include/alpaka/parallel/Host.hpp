// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the CPU paths of `forEach` and the algorithms stand on: a task in queue order, and workers within it.

#include <alpaka/backend/contract/HostLoops.hpp>
#include <alpaka/parallel/Arguments.hpp>
#include <alpaka/parallel/Executor.hpp>

#include <cstdint>
#include <utility>

namespace alpaka::detail
{
    //! Runs `function(args...)` in queue order, with the arguments as `passTo` gives them. What it throws surfaces at
    //! the next wait. A Graph calls the same copy at every replay.
    template<typename TTag, typename TFunction, typename... TArgs>
    void enqueueOnHost(Executor<TTag> const& executor, TFunction function, TArgs&&... args)
    {
        static_assert(isHostTag<TTag>);
        backEndOf(executor).runOnHost(
            NonBlocking{},
            [function = std::move(function), ... passed = passTo(executor, std::forward<TArgs>(args))]
            { function(passed...); });
    }

    template<typename TTag>
    using HostLoopsOf = HostLoops<LauncherOf<TTag>>;

    //! How many workers `inParallel` may use when called from this thread.
    template<typename TTag>
    std::uint64_t workerCount()
    {
        return HostLoopsOf<TTag>::workers();
    }

    //! Calls `body(IndexRange)` on the back end's workers, with ranges that together hold each of [0, count) once, and
    //! returns when all have finished. A count of 1 runs on the calling thread. Call it from a host task.
    template<typename TTag, typename TBody>
    void inParallel(std::uint64_t count, TBody const& body)
    {
        HostLoopsOf<TTag>::run(count, body);
    }
}
