// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/AfterFork.hpp>
#include <alpaka/backend/cpu/OpenMpRuntime.hpp>
#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/threads/Fibers.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>
#include <alpaka/core/thread/FirstFailure.hpp>

#include <cstddef>
#include <cstdint>
#include <mutex>

namespace alpaka::detail::cpu
{
    //! The thread model in which a block is an OpenMP team. If the runtime grants no team that large, the threads are
    //! fibers instead.
    struct OpenMpThreads
    {
        static constexpr bool isConcurrent = true;
        static constexpr std::uint64_t maxThreads = Fibers<>::maxThreads;

        using Warp = SingleLaneWarp;

        class Arena
        {
        public:
            Arena(std::size_t variableBytes, std::size_t dynamicBytes) : m_arena(variableBytes, dynamicBytes)
            {
            }

            void* variable(SharedVariable const& wanted)
            {
                std::lock_guard const lock{m_mutex};
                return m_arena.variable(wanted);
            }

            void* dynamicArea()
            {
                std::lock_guard const lock{m_mutex};
                return m_arena.dynamicArea();
            }

        private:
            SharedArena m_arena;
            std::mutex m_mutex;
        };

        struct ThreadContext : FiberThreadContext<NoWarps>
        {
            TeamBarrier* team = nullptr; //!< Null if the thread is a fiber.

            void wait()
            {
                vote(true);
            }

            // If these were inlined, g++ 13 would warn of the null ring on a path that a team never takes.

            [[gnu::noinline]] VoteResult vote(bool predicate)
            {
                return team != nullptr ? team->vote(predicate) : FiberThreadContext::vote(predicate);
            }

            [[gnu::noinline]] void noteFence(bool, bool)
            {
                if(team == nullptr)
                    poll();
            }

            void noteAtomic(void const*, std::uint64_t, bool)
            {
                noteFence(false, false);
            }
        };

        static std::uint64_t usefulThreads()
        {
            return min(static_cast<std::uint64_t>(omp_get_max_threads()), maxThreads);
        }

        template<typename TAcc, typename TTask>
        static void run(Launch<TTask> const& launch, IndexRange blocks)
        {
            auto const& workDiv = launch.task.workDiv;
            auto const threadCount = volumeOf(workDiv.m_blockThreadExtent);
            Arena arena{launch.sharedCapacity, launch.dynamicSharedBytes};
            auto const runThread = [&](std::uint64_t block, std::uint64_t thread, TeamBarrier& team)
            {
                auto const blockIndex = unflatten(block, workDiv.m_gridBlockExtent);
                auto const threadIndex = unflatten(thread, workDiv.m_blockThreadExtent);
                TAcc const acc{workDiv, blockIndex, threadIndex, arena, launch.gridBarrier};
                acc.context.team = &team;
                launch.task.call.run(acc);
            };
            if(threadCount > usefulThreads() || hasLostTeam() || !runAsTeam(threadCount, blocks, runThread))
                Fibers<>::run<TAcc>(launch, blocks);
        }

    private:
        //! Returns false, and runs nothing, if the runtime grants too small a team.
        static bool runAsTeam(std::uint64_t threadCount, IndexRange blocks, auto const& runThread)
        {
            TeamBarrier team{threadCount};
            FirstFailure failure;
            auto const size = static_cast<int>(threadCount);
            auto const context = LaunchContext::current();
            bool wasGranted = false;
#pragma omp parallel num_threads(size)
            if(omp_get_num_threads() == size)
            {
                WorkerScope const scope{context};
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
