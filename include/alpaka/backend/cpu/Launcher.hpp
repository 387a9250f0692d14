// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/api/host/launch/OmpSchedule.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/backend/cpu/blocks/Cooperative.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>
#include <alpaka/core/Integer.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace alpaka::detail::cpu
{
    //! Launches kernels as host tasks, with a block scheduler (blocks/) and a thread model (threads/).
    template<typename TBlocks, typename TThreads, std::size_t TSharedBytes>
    struct Launcher
    {
        static constexpr bool isSingleThread = TThreads::maxThreads == 1;

        static constexpr LaunchLimits limits(DevCpu const&)
        {
            constexpr auto any = highest<std::uint64_t>;
            constexpr auto most = TThreads::maxThreads;
            constexpr std::size_t onRequest = 256 << 10; // enough for any launch that a GPU takes
            return {{any, any, any, any}, {most, most, most, most}, most, TSharedBytes, onRequest};
        }

        static Capacity capacity(DevCpu const&)
        {
            return {TBlocks::workers(), TThreads::usefulThreads(), true};
        }

        //! Large enough to amortise a block, small enough to leave several blocks for each worker.
        static FastBlock fastBlock(DevCpu const&, std::uint64_t gridThreads)
        {
            auto threads = TThreads::usefulThreads();
            if constexpr(TBlocks::isConcurrent && !isSingleThread)
                threads = std::bit_floor(
                    min<std::uint64_t>(max<std::uint64_t>(gridThreads / (8 * TBlocks::workers()), 1), 256));
            return {threads, threads};
        }

        template<typename TTask>
        static KernelFunctionAttributes attributes(DevCpu const&)
        {
            return {
                .maxDynamicSharedSizeBytes = core::clipCast<int>(TSharedBytes),
                .maxThreadsPerBlock = static_cast<int>(TThreads::usefulThreads())};
        }

        template<typename TTask>
        static int maxActiveBlocks(DevCpu const&, std::uint64_t threads, std::size_t sharedBytes)
        {
            bool const fits = threads <= TThreads::maxThreads && sharedBytes <= TSharedBytes;
            return fits ? static_cast<int>(TBlocks::workers()) : 0;
        }

        template<typename TQueue, typename TTask>
        static void launch(TQueue& queue, TTask const& task, std::size_t sharedBytes)
        {
            queue.m_spQueueImpl->runOnHost(
                typename TQueue::Property{}, Grid<TTask>{{task, TSharedBytes, sharedBytes, nullptr}, scheduleOf(task)});
        }

    private:
        template<typename TTask>
        struct Grid
        {
            Launch<TTask> launch;
            omp::Schedule schedule;

            void operator()(IndexRange blocks) const
            {
                TThreads::template run<typename TTask::AccType>(launch, blocks);
            }

            void operator()()
            {
                auto const blockCount = volumeOf(launch.task.workDiv.m_gridBlockExtent);
                if constexpr(TTask::isCooperative)
                {
                    TeamBarrier gridBarrier{blockCount};
                    launch.gridBarrier = &gridBarrier;
                    if constexpr(requires { TBlocks::interleavesBlocks; })
                        (*this)({0, blockCount});
                    else
                        runCooperatively(blockCount, *this, gridBarrier);
                }
                else
                    TBlocks::run(blockCount, BlockBody::of(*this), schedule);
            }
        };

        template<typename TTask>
        static omp::Schedule scheduleOf([[maybe_unused]] TTask const& task)
        {
            if constexpr(TBlocks::takesSchedule)
                return task.call.unpack(
                    [&](auto const& kernel, auto const&... args)
                    {
                        auto const& [blocks, threads, elements] = task.workDiv;
                        return getOmpSchedule<typename TTask::AccType>(kernel, threads, elements, args...);
                    });
            else
                return {};
        }
    };
}
