// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Check.hpp>
#include <alpaka/backend/cpu/fiber/FiberRing.hpp>
#include <alpaka/backend/cpu/threads/GridRows.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>

#include <cstdint>
#include <utility>

namespace alpaka::detail::cpu
{
    //! A local of the thread loop. Its address goes to no function that is not inlined, so for a kernel that never
    //! stops, the compiler knows that the loop is never left early.
    template<typename TWarps>
    struct FiberThreadContext : ThreadContextBase
    {
        FiberRing<TWarps>* ring = nullptr;
        Fiber* fiber = nullptr;
        std::uint32_t thread = 0;
        bool wasSuspended = false;
        unsigned polls = 0;

        ALPAKA_FN_INLINE void take(FiberRing<TWarps>* blocksRing, Fiber* ownFiber, std::uint32_t linearIndex)
        {
            ring = blocksRing;
            fiber = ownFiber;
            thread = linearIndex;
        }

        ALPAKA_FN_INLINE void wait()
        {
            FiberRing<TWarps>::suspend(ring, fiber, thread);
            wasSuspended = true;
        }

        ALPAKA_FN_INLINE VoteResult vote(bool predicate)
        {
            bool const isFirst = ring->castVote(predicate);
            wait();
            return {ring->votes().threadCount, ring->votes().trueCount, isFirst};
        }

        ALPAKA_FN_INLINE void poll()
        {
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

    //! A block's threads take turns on one system thread. They become fibers only when they have to wait.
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
            Job<TAcc, TTask> job{launch, blocks};
            job.ring().run(variantFor<Job<TAcc, TTask>, FiberRing<TWarps>&, Fiber&>(launch.task));
        }

    private:
        //! What all threads use lies at fixed offsets from the ring, whose address a switch leaves in a register.
        template<typename TAcc, typename TTask>
        class Job : FiberRing<TWarps>
        {
            using Index = Vec<Dim<TAcc>, Idx<TAcc>>;

        public:
            static constexpr bool gainsFromInlining = true; //!< Barriers then need no call.

            Job(Launch<TTask> const& launch, IndexRange blocks)
                : FiberRing<TWarps>(volumeOf(launch.task.workDiv.m_blockThreadExtent), blocks.size())
                , m_launch(launch)
                , m_arena(launch.sharedCapacity, launch.dynamicSharedBytes)
                , m_block(unflatten(blocks.first, launch.task.workDiv.m_gridBlockExtent))
            {
            }

            FiberRing<TWarps>& ring()
            {
                return *this;
            }

            template<bool TOneElement>
            static void run(FiberRing<TWarps>& commonRing, Fiber& fiber)
            {
                auto* ring = &commonRing;
                auto* self = &fiber;
                auto const job = [&]() __attribute__((always_inline)) { return static_cast<Job*>(ring); };

                // Local copies, which no store by the kernel can alias.
                auto const call = job()->m_launch.task.call;
                auto const workDiv = job()->m_launch.task.workDiv;
                auto* const gridBarrier = job()->m_launch.gridBarrier;
                Index block = job()->m_block;

                constexpr bool hasRows = TOneElement && Dim<TAcc>::value != 0;
                bool ignoresBlocks = false; // on every path through the kernel, by the compiler's proof
                bool isOver = false;
                auto const enterNextBlock = [&]() __attribute__((always_inline))
                {
                    if(FiberRing<TWarps>::finishBlock(ring, self))
                        advance(job()->m_block, workDiv.m_gridBlockExtent);
                    block = job()->m_block;
                    isOver = ring->isOver();
                    return !isOver;
                };

                // As a loop counter of its own, it lets g++ split a row at a test like `i < n`, and vectorise the rest.
                Index inGrid;
                auto const locate = [&](Index const& thread) __attribute__((always_inline))
                {
                    inGrid = block * workDiv.m_blockThreadExtent + thread;
                    return true;
                };

                // A runner that is left with one thread stays in here. For a kernel that never stops, it is one call.
                auto const runThread = [&](Index const& thread, std::uint64_t linear) __attribute__((always_inline))
                {
                    bool wasSuspended = false;
                    do
                    {
                        TAcc acc{forVariant<TOneElement>(workDiv), block, thread, job()->m_arena, gridBarrier};
                        acc.inGrid = inGrid;
                        acc.context.take(ring, self, static_cast<std::uint32_t>(linear));
                        try
                        {
                            call.template run<TOneElement>(std::as_const(acc));
                        }
                        catch(...)
                        {
                            acc.context.ring->noteFailure();
                        }
                        ignoresBlocks = __builtin_constant_p(acc.dependsOnBlock) && !acc.dependsOnBlock;
                        ring = acc.context.ring;
                        self = acc.context.fiber;
                        wasSuspended = wasSuspended || acc.context.wasSuspended;
                    } while(wasSuspended && self->hasOneThread() && enterNextBlock() && locate(thread));
                    if constexpr(Dim<TAcc>::value != 0)
                        ++inGrid.x();
                    return !wasSuspended;
                };

                auto const firstThread = unflatten(std::uint32_t{self->first}, workDiv.m_blockThreadExtent);
                do
                    forEachIndexFrom(
                        firstThread, workDiv.m_blockThreadExtent, {self->first, self->end}, locate, runThread);
                while(!isOver && enterNextBlock() && !(hasRows && ignoresBlocks));
                if constexpr(hasRows)
                    if(ignoresBlocks && !isOver)
                        job()->runAsRows(*self, call, workDiv);
            }

        private:
            //! The remaining blocks of a kernel that knows only its index in the grid, and so never stops.
            ALPAKA_FN_INLINE void runAsRows(Fiber& self, auto const& call, auto const& workDiv)
            {
                auto const runThread = [&](Index const& inGrid) __attribute__((always_inline))
                {
                    TAcc acc{forVariant<true>(workDiv), {}, {}, m_arena, nullptr};
                    acc.inGrid = inGrid;
                    acc.context.take(
                        this, &self, 0); // for a kernel that does stop, this code is compiled but not reached
                    call.template run<true>(std::as_const(acc));
                };
                auto const& [blocks, threads, elements] = workDiv;
                GridRows{m_block, this->blocksLeft(), blocks, threads}.forEach(runThread);
            }

            Launch<TTask> const& m_launch;
            typename TAcc::Arena m_arena;
            Index m_block; //!< The first runner moves it on.
        };
    };
}
