// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The block scheduler and the thread model of AccCpuChecked, which both leave the work to the checker.

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/backend/cpu/checker/Checker.hpp>
#include <alpaka/backend/cpu/parts/SimtWarp.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>
#include <alpaka/core/Demangled.hpp>
#include <alpaka/core/Environment.hpp>

#include <bit>
#include <cstdint>
#include <exception>
#include <typeinfo>

namespace alpaka::detail::cpu
{
    //! Hands the whole grid to the thread model, in a cooperative launch too.
    struct CheckedBlocks : SerialBlocks
    {
        static constexpr bool isConcurrent = true;
        static constexpr bool interleavesBlocks = true;

        static std::uint64_t workers()
        {
            return checker::Checker::multiprocessorCount;
        }
    };

    struct CheckedThreads
    {
        using Request = checker::Request;

        //! So that ThreadSanitizer sees every atomic as one.
        static constexpr bool isConcurrent = true;
        static constexpr std::uint64_t mostThreads = mostBlockThreads;

        struct Seat
        {
            static constexpr bool explainsFences = true;

            checker::KernelThread* self = nullptr;
            std::uint32_t thread = 0;
            Site site{};

            void noteSite(Site callersSite)
            {
                self->site = site = callersSite;
            }

            void wait() const
            {
                self->ask(Request::Barrier);
            }

            [[nodiscard]] Tally vote(bool aye) const
            {
                self->aye = aye;
                wait();
                return self->tally;
            }

            void waitForGrid() const
            {
                self->ask(Request::GridBarrier);
            }

            void noteWidth(std::int32_t width) const
            {
                if(!std::has_single_bit(static_cast<unsigned>(width)) || static_cast<unsigned>(width) > checker::lanes)
                    self->ask(Request::BadWidth);
            }

            std::uint64_t meet(WarpCall const& call) const
            {
                self->call = call;
                self->ask(Request::Warp);
                return self->result;
            }

            void noteAtomic(void const* address, std::uint64_t operands, bool hasChanged) const
            {
                self->address = address;
                self->operands = operands;
                self->hasChanged = hasChanged;
                self->ask(Request::Atomic);
            }

            void noteFence(bool releases, bool isForBlock) const
            {
                using checker::Reach;
                self->reach = !releases ? Reach::Nobody : isForBlock ? Reach::Block : Reach::Grid;
                self->ask(Request::Fence);
            }
        };

        struct Arena
        {
            checker::KernelThread* self;

            [[nodiscard]] void* variable(SharedVariable const& wanted) const
            {
                self->variable = wanted;
                self->ask(Request::SharedVariable);
                return self->memory;
            }

            [[nodiscard]] void* dynamicArea() const
            {
                self->ask(Request::DynamicArea);
                return self->memory;
            }
        };

        using Warp = SimtWarp<Seat, checker::lanes>;

        static std::uint64_t usefulThreads()
        {
            return mostThreads;
        }

        template<typename TAcc, typename TTask>
        static void run(Launch<TTask> const& launch, Range grid)
        {
            auto const& [blocks, threads, elements] = launch.task.workDiv;
            checker::Checker{
                {demangle(typeid(launch.task.call.kernel)),
                 {blocks.begin(), blocks.end()},
                 {threads.begin(), threads.end()},
                 numberFromEnvironment("ALPAKA_CHECK_SEED", 1, 0, highest<std::uint32_t>)},
                {grid.size(), volumeOf(threads), launch.sharedCapacity, launch.dynamicSharedBytes},
                &launch,
                &runThread<TAcc, TTask>}
                .run();
        }

    private:
        template<typename TAcc, typename TTask>
        static void runThread(void const* erased, checker::KernelThread& thread) noexcept
        {
            auto const& launch = *static_cast<Launch<TTask> const*>(erased);
            auto const& workDiv = launch.task.workDiv;
            Arena arena{&thread};
            TAcc const acc{
                workDiv,
                unflatten(thread.block, workDiv.m_gridBlockExtent),
                unflatten(thread.index, workDiv.m_blockThreadExtent),
                arena,
                launch.gridBarrier};
            acc.seat = {&thread, thread.index};
            try
            {
                launch.task.call.run(acc);
            }
            catch(...)
            {
                thread.failure = std::current_exception();
            }
        }
    };
}
