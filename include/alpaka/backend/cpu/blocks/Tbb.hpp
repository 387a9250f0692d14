// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/AfterFork.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/backend/cpu/blocks/Pool.hpp>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! Runs blocks in parallel in the calling thread's TBB arena, or in a smaller one if that exceeds `coreShare()`.
    //! TBB does not survive a fork, so a child uses the pool instead.
    struct TbbBlocks
    {
        static constexpr bool isConcurrent = true;
        static constexpr bool takesSchedule = false;

        static std::uint64_t workers()
        {
            return hasLostThreads() ? PoolBlocks::workers() : min<std::uint64_t>(arenaSize(), coreShare().load());
        }

        static void run(std::uint64_t blockCount, BlockBody body, omp::Schedule)
        {
            if(hasLostThreads())
                return PoolBlocks::run(blockCount, body, {});
            using Blocks = tbb::blocked_range<std::uint64_t>;
            auto const runRange = [body, context = LaunchContext::current()](Blocks const& blocks)
            {
                WorkerScope const scope{context};
                body({blocks.begin(), blocks.end()});
            };
            // While it waits, the caller must not pick up an unrelated task: that one might use the same queue.
            auto const runAll
                = [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(Blocks{0, blockCount}, runRange); }); };
            if(coreShare() >= arenaSize())
                return runAll();
            static auto* const narrower = new tbb::task_arena{static_cast<int>(coreShare())};
            narrower->execute(runAll);
        }

    private:
        static std::uint64_t arenaSize()
        {
            return static_cast<std::uint64_t>(tbb::this_task_arena::max_concurrency());
        }
    };
}
