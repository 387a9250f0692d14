// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/OmpSchedule.hpp>
#include <alpaka/backend/cpu/AfterFork.hpp>
#include <alpaka/backend/cpu/OpenMpRuntime.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/core/thread/FirstFailure.hpp>

#include <cstdint>
#include <cstdlib>

namespace alpaka::detail::cpu
{
    //! Runs blocks in parallel on an OpenMP team of the launch's own, of whatever size the runtime grants.
    struct OpenMpBlocks
    {
        static constexpr bool isConcurrent = true;
        static constexpr bool takesSchedule = true;

        static std::uint64_t workers()
        {
            static bool const isSetByUser = std::getenv("OMP_NUM_THREADS") != nullptr;
            auto const threads = static_cast<std::uint64_t>(omp_get_max_threads());
            return isSetByUser ? threads : min<std::uint64_t>(threads, coreShare().load());
        }

        [[gnu::noinline]] static void run(std::uint64_t blockCount, BlockBody body, omp::Schedule schedule)
        {
            if(blockCount == 1)
                return body({0, 1});
            Region const region{blockCount, body, schedule, static_cast<int>(workers())};
            if(hasLostTeam() && region.threads != 1)
                runAfterFork(region);
            else
                region();
        }

    private:
        struct Region
        {
            std::uint64_t blockCount;
            BlockBody body;
            omp::Schedule schedule;
            int threads;

            [[gnu::noinline]] void operator()() const
            {
                FirstFailure failure;
                if(schedule.kind == omp::Schedule::NoSchedule)
                    inEqualParts(blockCount, body, &failure, threads);
                else
                    scheduled(blockCount, body, &failure, threads, schedule);
                failure.rethrow();
            }
        };

        //! The calling thread's team did not survive a fork, so another thread begins the region.
        [[gnu::cold, gnu::noinline]] static void runAfterFork(Region const& region)
        {
            workerAfterFork().call(region);
        }

        //! Runs `body` and records what it throws, since an exception may not leave a parallel region.
        [[gnu::noinline]] static void runGuarded(
            BlockBody body,
            IndexRange blocks,
            LaunchContext context,
            FirstFailure* failure) noexcept
        {
            try
            {
                WorkerScope const scope{context};
                body(blocks);
            }
            catch(...)
            {
                failure->capture();
            }
        }

        static void inEqualParts(
            std::uint64_t blockCount,
            BlockBody body,
            FirstFailure* failure,
            [[maybe_unused]] int threads)
        {
            // Only scalars reach the team by value. A struct would cost each thread one more cache miss.
            auto const* const function = body.function;
            auto* const call = body.call;
            auto const context = LaunchContext::current();
            auto const* const task = context.task;
            auto const floatMode = context.floatMode;
#pragma omp parallel num_threads(threads) firstprivate(blockCount, function, call, failure, task, floatMode)
            {
                auto const member = static_cast<std::uint64_t>(omp_get_thread_num());
                auto const members = static_cast<std::uint64_t>(omp_get_num_threads());
                runGuarded(
                    {function, call}, IndexRange{0, blockCount}.part(member, members), {task, floatMode}, failure);
            }
        }

        static void scheduled(
            std::uint64_t blockCount,
            BlockBody body,
            FirstFailure* failure,
            [[maybe_unused]] int threads,
            omp::Schedule schedule)
        {
            // LLVM's runtime fixes a team's schedule when the region starts, so it is set around the region.
            omp_sched_t callersKind{};
            int callersChunk = 0;
            omp_get_schedule(&callersKind, &callersChunk);
            if(schedule.kind != omp::Schedule::Runtime)
                omp_set_schedule(static_cast<omp_sched_t>(schedule.kind), schedule.chunkSize);
            auto const context = LaunchContext::current();
#pragma omp parallel for num_threads(threads) schedule(runtime)
            for(std::uint64_t block = 0; block < blockCount; ++block)
                runGuarded(body, {block, block + 1}, context, failure);
            omp_set_schedule(callersKind, callersChunk);
        }
    };
}
