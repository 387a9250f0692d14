// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/OpenMpRuntime.hpp>
#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/threads/Fibers.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>
#include <alpaka/core/thread/FirstFailure.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A block is an OpenMP team. Where the runtime does not grant a team that large, its threads are fibers instead.
    struct OpenMpThreads
    {
        static constexpr bool isConcurrent = true;
        static constexpr std::uint64_t mostThreads = Fibers::mostThreads;

        struct Seat : Fibers::Seat
        {
            TeamBarrier* team = nullptr; //!< Null for a fiber.

            void wait()
            {
                vote(true);
            }

            // Inlined, it makes g++ 13 warn of the null ring on a path that a team never takes.
            [[gnu::noinline]] Tally vote(bool aye)
            {
                return team != nullptr ? team->vote(aye) : Fibers::Seat::vote(aye);
            }
        };

        static std::uint64_t usefulThreads()
        {
            return lesser(static_cast<std::uint64_t>(omp_get_max_threads()), mostThreads);
        }

        template<typename TAcc, typename TTask>
        static void run(Launch<TTask> const& launch, Range blocks)
        {
            auto const& workDiv = launch.task.workDiv;
            auto const threadCount = volumeOf(workDiv.m_blockThreadExtent);
            SharedArena arena{launch.sharedCapacity, launch.dynamicSharedBytes};
            auto const runThread = [&](std::uint64_t block, std::uint64_t thread, TeamBarrier& team)
            {
                Seat seat{{nullptr, thread}, &team};
                auto const blockIndex = unflatten(block, workDiv.m_gridBlockExtent);
                auto const threadIndex = unflatten(thread, workDiv.m_blockThreadExtent);
                launch.task.call.run(TAcc{workDiv, blockIndex, threadIndex, arena, seat, launch.gridBarrier});
            };
            if(threadCount > usefulThreads() || !runAsTeam(threadCount, blocks, runThread))
                Fibers::run<TAcc>(launch, blocks);
        }

    private:
        //! False, with nothing run, if the team is too small.
        static bool runAsTeam(std::uint64_t threadCount, Range blocks, auto const& runThread)
        {
            TeamBarrier team{threadCount};
            FirstFailure failure;
            auto const size = static_cast<int>(threadCount);
            bool wasGranted = false;
#pragma omp parallel num_threads(size)
            if(omp_get_num_threads() == size)
            {
                if(omp_get_thread_num() == 0)
                    wasGranted = true;
                for(auto block = blocks.first; block != blocks.last; ++block)
                {
                    try
                    {
                        runThread(block, static_cast<std::uint64_t>(omp_get_thread_num()), team);
                    }
                    catch(...)
                    {
                        failure.capture();
                    }
                    team.leave();
#pragma omp barrier
                }
            }
            failure.rethrow();
            return wasGranted;
        }
    };
}
