// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/backend/cpu/fiber/Ring.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A block's threads take turns on one system thread. They become fibers only when they reach a barrier.
    struct Fibers
    {
        static constexpr bool isConcurrent = false;
        static constexpr std::uint64_t mostThreads = 1024;

        //! A local of the thread loop. Its address goes to no function that is not inlined, so for a kernel without a
        //! barrier the compiler knows that the loop is never left early.
        struct Seat
        {
            Ring* ring;
            std::uint64_t thread;
            bool hasWaited = false;
            std::uint64_t votes = 0;

            ALPAKA_FN_INLINE void wait()
            {
                if(hasWaited)
                    return ring->wait();
                ring->waitFirst(thread);
                hasWaited = true;
            }

            ALPAKA_FN_INLINE Tally vote(bool aye)
            {
                Tally const& count = ring->vote(++votes, aye);
                bool const isFirst = count.voters == 1;
                wait();
                return {count.voters, count.ayes, isFirst};
            }
        };

        static std::uint64_t usefulThreads()
        {
            return mostThreads;
        }

        template<typename TAcc, typename TTask>
        static void run(Launch<TTask> const& launch, Range blocks)
        {
            auto const& workDiv = launch.task.workDiv;
            SharedArena arena{launch.sharedCapacity, launch.dynamicSharedBytes};
            Ring ring;
            Block<TAcc, TTask> block{launch, arena, volumeOf(workDiv.m_blockThreadExtent), {}};
            auto* const loop = variantFor<Block<TAcc, TTask>, void const*, Ring&, std::uint64_t>(launch.task);
            forEachIndex(
                workDiv.m_gridBlockExtent,
                blocks,
                [&](auto const& index, std::uint64_t)
                {
                    block.index = index;
                    ring.runBlock(block.threadCount, loop, &block);
                    return true;
                });
        }

    private:
        template<typename TAcc, typename TTask>
        struct Block
        {
            using Index = Vec<Dim<TAcc>, Idx<TAcc>>;

            Launch<TTask> const& launch;
            SharedArena& arena;
            std::uint64_t threadCount;
            Index index;

            template<bool TOneElement>
            static void run(void const* erased, Ring& ring, std::uint64_t first)
            {
                // Local copies, which no store by the kernel can alias.
                Block const block = *static_cast<Block const*>(erased);
                auto const call = block.launch.task.call;
                auto const workDiv = workDivOf<TOneElement>(block.launch.task);
                auto* const gridBarrier = block.launch.gridBarrier;
                forEachIndex(
                    workDiv.m_blockThreadExtent,
                    {first, block.threadCount},
                    [&](Index const& thread, std::uint64_t linear) __attribute__((always_inline))
                    {
                        typename TAcc::Seat seat{Seat{&ring, linear}};
                        try
                        {
                            call.template run<TOneElement>(
                                TAcc{workDiv, block.index, thread, block.arena, seat, gridBarrier});
                        }
                        catch(...)
                        {
                            ring.noteFailure();
                        }
                        return !seat.hasWaited;
                    });
            }
        };
    };
}
