// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Tells ThreadSanitizer what a GPU would order, and nothing of the order in which the checker happens to run threads.
//! In other builds it does nothing.

#include <alpaka/backend/cpu/checker/KernelThread.hpp>
#include <alpaka/backend/cpu/checker/Shuffler.hpp>
#include <alpaka/backend/cpu/fiber/ThreadSet.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#if ALPAKA_DETAIL_TSAN
extern "C" void AnnotateIgnoreReadsBegin(char const* file, int line); // Despite its name, this covers writes too.
extern "C" void AnnotateIgnoreReadsEnd(char const* file, int line);
#endif

namespace alpaka::detail::cpu::checker
{
    //! While one exists, ThreadSanitizer neither checks nor records the calling thread's accesses.
    struct TsanIgnoreScope
    {
        TsanIgnoreScope()
        {
            ALPAKA_DETAIL_WITH_TSAN(AnnotateIgnoreReadsBegin(__FILE__, __LINE__));
        }

        TsanIgnoreScope(TsanIgnoreScope const&) = delete;
        TsanIgnoreScope& operator=(TsanIgnoreScope const&) = delete;

        ~TsanIgnoreScope()
        {
            ALPAKA_DETAIL_WITH_TSAN(AnnotateIgnoreReadsEnd(__FILE__, __LINE__));
        }
    };

    //! Makes `tsanFiber`, or the caller if that is null, release `sent` and then acquire `received`. Either is any
    //! address, or null to skip that step.
    ALPAKA_DETAIL_UNWATCHED inline void releaseAndAcquire(
        [[maybe_unused]] void* tsanFiber,
        [[maybe_unused]] void const* sent,
        [[maybe_unused]] void const* received)
    {
#if ALPAKA_DETAIL_TSAN
        void* const caller = __tsan_get_current_fiber();
        if(tsanFiber != nullptr)
            __tsan_switch_to_fiber(tsanFiber, __tsan_switch_to_fiber_no_sync);
        if(sent != nullptr)
            __tsan_release(const_cast<void*>(sent));
        if(received != nullptr)
            __tsan_acquire(const_cast<void*>(received));
        if(tsanFiber != nullptr)
            __tsan_switch_to_fiber(caller, __tsan_switch_to_fiber_no_sync);
#endif
    }

    //! ThreadSanitizer tells only 256 threads apart. Beyond that, it takes a new thread for the successor of an earlier
    //! one.
    inline constexpr std::size_t maxTsanFibers = 240;

    //! The order among the threads of blocks that run one after another.
    //!
    //! If there are more threads than TSan fibers, some threads share one, which hides the races between those threads.
    //! The groups are drawn anew for each block, and mostly within a warp, so that a warp's barrier orders few other
    //! warps.
    class Ordering
    {
    public:
        Ordering(std::vector<void*> tsanFibers, std::size_t threadCount)
            : m_tsanFibers(std::move(tsanFibers))
            , m_threads(threadCount)
        {
        }

        //! Assigns the TSan fibers, and orders this block after the previous one, whose stacks and shared memory it
        //! reuses.
        void beginBlock(Shuffler& shuffler)
        {
            auto const count = m_tsanFibers.size();
            auto const perWarp = std::clamp<std::size_t>(count / core::divCeil(m_threads.size(), lanes), 4, lanes);
            std::vector<std::uint64_t> ranks;
            for(std::size_t thread = 0; thread != m_threads.size(); ++thread)
            {
                if(thread % lanes == 0)
                    ranks = shuffler.permutation(lanes);
                auto const shared = (thread / lanes * perWarp + ranks[thread % lanes] % perWarp) % count;
                m_threads[thread] = {m_tsanFibers[count == m_threads.size() ? thread : shared]};
            }
            barrier();
        }

        [[nodiscard]] void* tsanFiberOf(std::size_t thread) const
        {
            return m_threads[thread].tsanFiber;
        }

        void releaseAll(void const* channel) const
        {
            for(void* const tsanFiber : m_tsanFibers)
                releaseAndAcquire(tsanFiber, channel, nullptr);
        }

        void acquireAll(void const* channel) const
        {
            for(void* const tsanFiber : m_tsanFibers)
                releaseAndAcquire(tsanFiber, nullptr, channel);
        }

        //! Orders all threads of the block. A thread's fence before the barrier also applies to other threads' atomics
        //! after it.
        void barrier()
        {
            releaseAll(&m_tsanFibers);
            acquireAll(&m_tsanFibers);
            auto fenceScope = FenceScope::None;
            for(auto const& thread : m_threads)
                fenceScope = max(fenceScope, thread.fenceScope);
            for(auto& thread : m_threads)
                thread.fenceScope = fenceScope;
        }

        void warpBarrier(std::size_t first, std::uint64_t group)
        {
            Thread* const warp = &m_threads[first];
            void const* const channel = warp + std::countr_zero(group);
            auto fenceScope = FenceScope::None;
            forEachBit(
                group,
                [&](auto lane)
                {
                    releaseAndAcquire(warp[lane].tsanFiber, channel, nullptr);
                    fenceScope = max(fenceScope, warp[lane].fenceScope);
                });
            forEachBit(
                group,
                [&](auto lane)
                {
                    releaseAndAcquire(warp[lane].tsanFiber, nullptr, channel);
                    warp[lane].fenceScope = fenceScope;
                });
        }

        void fence(std::size_t thread, FenceScope fenceScope)
        {
            m_threads[thread].fenceScope = max(m_threads[thread].fenceScope, fenceScope);
        }

        //! After a fence, an atomic that changes its value synchronises with any later atomic within the fence's scope.
        void atomic(std::size_t thread, void const* address, bool hasChanged)
        {
            auto const [tsanFiber, fenceScope] = m_threads[thread];
            void const* const withinBlock = &m_threads;
            releaseAndAcquire(
                tsanFiber, hasChanged && fenceScope == FenceScope::Block ? withinBlock : nullptr, withinBlock);
            releaseAndAcquire(tsanFiber, hasChanged && fenceScope == FenceScope::Grid ? address : nullptr, address);
        }

    private:
        struct Thread
        {
            void* tsanFiber = nullptr;
            FenceScope fenceScope = FenceScope::None;
        };

        std::vector<void*> m_tsanFibers;
        std::vector<Thread> m_threads;
    };
}
