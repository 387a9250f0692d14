// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/blocks/Blocks.hpp>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! Blocks in parallel, in the calling thread's TBB arena.
    struct TbbBlocks
    {
        static constexpr bool isConcurrent = true;
        static constexpr bool takesSchedule = false;

        static std::uint64_t workers()
        {
            return static_cast<std::uint64_t>(tbb::this_task_arena::max_concurrency());
        }

        static void run(std::uint64_t blockCount, BlockBody body, omp::Schedule)
        {
            using Blocks = tbb::blocked_range<std::uint64_t>;
            auto const runRange = [body](Blocks const& blocks) { body({blocks.begin(), blocks.end()}); };
            // While it waits, the caller must not pick up an unrelated task: that one might use the same queue.
            tbb::this_task_arena::isolate([&] { tbb::parallel_for(Blocks{0, blockCount}, runRange); });
        }
    };
}
