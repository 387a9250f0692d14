// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/OmpSchedule.hpp>
#include <alpaka/backend/cpu/OpenMpRuntime.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/core/thread/FirstFailure.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! Blocks in parallel on an OpenMP team of the launch's own, of whatever size the runtime grants.
    struct OpenMpBlocks
    {
        static constexpr bool isConcurrent = true;
        static constexpr bool takesSchedule = true;

        static std::uint64_t workers()
        {
            return static_cast<std::uint64_t>(omp_get_max_threads());
        }

        static void run(std::uint64_t blockCount, BlockBody body, omp::Schedule schedule)
        {
            if(blockCount == 1)
                return body({0, 1});
            FirstFailure failure;
            auto const guarded = [body, &failure](Range blocks) noexcept
            {
                try
                {
                    body(blocks);
                }
                catch(...)
                {
                    failure.capture();
                }
            };
            if(schedule.kind == omp::Schedule::NoSchedule)
                inEqualParts(blockCount, guarded);
            else
                scheduled(blockCount, guarded, schedule);
            failure.rethrow();
        }

    private:
        // Everything is passed by value, so that a thread finds it all in the region's one block of shared data.
        static void inEqualParts(std::uint64_t blockCount, auto body)
        {
#pragma omp parallel firstprivate(blockCount, body)
            body(Range{0, blockCount}.part(
                static_cast<std::uint64_t>(omp_get_thread_num()), static_cast<std::uint64_t>(omp_get_num_threads())));
        }

        static void scheduled(std::uint64_t blockCount, auto body, omp::Schedule schedule)
        {
#pragma omp parallel
            {
                // Inside the region this changes the schedule of the region alone.
                if(schedule.kind != omp::Schedule::Runtime)
                    omp_set_schedule(static_cast<omp_sched_t>(schedule.kind), schedule.chunkSize);
#pragma omp for schedule(runtime) nowait
                for(std::uint64_t block = 0; block < blockCount; ++block)
                    body(Range{block, block + 1});
            }
        }
    };
}
