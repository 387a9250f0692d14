// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/backend/cpu/fiber/FiberRing.hpp>
#include <alpaka/backend/cpu/loops/AccBlock.hpp>
#include <alpaka/backend/cpu/threads/AccCursor.hpp>
#include <alpaka/backend/cpu/threads/ListeningRing.hpp>
#include <alpaka/backend/cpu/threads/ThreadLoop.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! The context of a thread that runs on a fiber. Its address reaches no function that is not inlined, so the
    //! compiler can tell that `wasSuspended` stays false in a kernel without barriers and atomics.
    template<typename TWarps>
    struct FiberThreadContext : ThreadContextBase
    {
        FiberRing<TWarps>* ring = nullptr;
        Fiber* fiber = nullptr;
        std::uint32_t thread = 0;
        bool wasSuspended = false;
        unsigned polls = 0;

        ALPAKA_FN_INLINE void attach(FiberRing<TWarps>* blocksRing, Fiber* ownFiber, int rank)
        {
            ring = blocksRing;
            fiber = ownFiber;
            thread = static_cast<std::uint32_t>(rank);
        }

        //! Others may have updated the value while this thread spun, so the compiler must not take it for known.
        template<typename T>
        ALPAKA_FN_INLINE static T* forPlainUpdate(T* address)
        {
            ALPAKA_DETAIL_IN_LOOPS_RETURN(address);
            refresh(address);
            return address;
        }

        ALPAKA_FN_INLINE void wait()
        {
            ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsBarrier());
            refresh(ring, fiber);
            suspend();
        }

        //! \pre The thread has refreshed its ring and fiber, and run none of the kernel's code since.
        ALPAKA_FN_INLINE void suspend()
        {
            FiberRing<TWarps>::suspend(ring, fiber, thread);
            wasSuspended = true;
        }

        ALPAKA_FN_INLINE VoteResult vote(bool predicate)
        {
            ALPAKA_DETAIL_IN_LOOPS_RETURN(VoteResult::ofSum(alpakaLoopsSumAtBarrier(VoteResult::summand(predicate))));
            refresh(ring, fiber);
            bool const isFirst = ring->castVote(predicate);
            suspend();
            return {ring->votes().threadCount, ring->votes().trueCount, isFirst};
        }

        //! Now and then lets the other threads run, since this one may be spinning on a value that they write.
        ALPAKA_FN_INLINE void poll()
        {
            ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsPoll());
            if(++polls % pollsPerTurn != 0) [[likely]]
                return;
            ring->poll(*fiber, thread);
            wasSuspended = true;
        }

        // clang-format off
        ALPAKA_FN_INLINE void noteAtomic(void const*, std::uint64_t, bool) { poll(); }
        ALPAKA_FN_INLINE void noteFence(bool, bool) { poll(); }
        // clang-format on
    };

    //! The thread model in which a block's threads take turns on one system thread. They become fibers only when they
    //! have to wait.
    template<typename TWarps = NoWarps>
    struct Fibers
    {
        static constexpr bool isConcurrent = false;
        static constexpr std::uint64_t maxThreads = maxBlockThreads;

        using ThreadContext = FiberThreadContext<TWarps>;
        using Arena = SharedArena;
        using Warp = SingleLaneWarp;

        static std::uint64_t usefulThreads()
        {
            return maxThreads;
        }

        template<typename TAcc, typename TTask>
        static void run(Launch<TTask> const& launch, IndexRange blocks)
        {
#if ALPAKA_DETAIL_HAS_LOOPS
            if(runAsLoops<TAcc>(launch, blocks))
                return;
#endif
            using Ring = LaunchRing<TAcc, TTask>;
            Ring{launch, blocks}.runWatched(variantFor<typename Ring::Loop, FiberRing<TWarps>&, Fiber&>(launch.task));
        }

    private:
        //! A ring with the state that its fibers share. A switch leaves the ring's address in a register, so one load
        //! reaches any of it.
        template<typename TAcc, typename TTask>
        struct LaunchRing : ListeningRing<TWarps>
        {
            LaunchRing(Launch<TTask> const& running, IndexRange blocks)
                : ListeningRing<TWarps>(volumeOf(running.task.workDiv.m_blockThreadExtent), blocks.size())
                , launch(running)
                , arena(running.sharedCapacity, running.dynamicSharedBytes)
                , block(unflatten(blocks.first, running.task.workDiv.m_gridBlockExtent))
            {
            }

            struct Loop
            {
                static constexpr bool gainsFromInlining = true; //!< Barriers then need no call.

                template<bool TOneElement>
                static void run(FiberRing<TWarps>& base, Fiber& fiber)
                {
                    auto& ring = static_cast<LaunchRing&>(base);
                    // The kernel's stores cannot alias local copies.
                    auto const call = ring.launch.task.call;
                    auto const workDiv = ring.launch.task.workDiv;
                    AccCursor<TAcc, LaunchRing, decltype(call), TOneElement> cursor{ring, fiber, call, workDiv};
                    runThreadLoop(cursor);
                }
            };

            Launch<TTask> const& launch;
            typename TAcc::Arena arena;
            Vec<Dim<TAcc>, Idx<TAcc>> block;
        };
    };
}
