// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Tells ThreadSanitizer what a GPU would order, and nothing of the order in which the checker happens to run threads.
//! In other builds it does nothing.

#include <alpaka/backend/cpu/checker/Dice.hpp>
#include <alpaka/backend/cpu/checker/KernelThread.hpp>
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
extern "C" void AnnotateIgnoreReadsBegin(char const* file, int line); // and writes
extern "C" void AnnotateIgnoreReadsEnd(char const* file, int line);
#endif

namespace alpaka::detail::cpu::checker
{
    //! While one exists, the accesses of the calling thread are neither checked nor recorded.
    struct Unobserved
    {
        Unobserved()
        {
            ALPAKA_DETAIL_WITH_TSAN(AnnotateIgnoreReadsBegin(__FILE__, __LINE__));
        }

        Unobserved(Unobserved const&) = delete;
        Unobserved& operator=(Unobserved const&) = delete;

        ~Unobserved()
        {
            ALPAKA_DETAIL_WITH_TSAN(AnnotateIgnoreReadsEnd(__FILE__, __LINE__));
        }
    };

    //! Has `identity` release the channel `sent`, then acquire `received`. A channel is any address, or null for none.
    ALPAKA_DETAIL_UNWATCHED inline void signal(
        [[maybe_unused]] void* identity,
        [[maybe_unused]] void const* sent,
        [[maybe_unused]] void const* received)
    {
#if ALPAKA_DETAIL_TSAN
        void* const caller = __tsan_get_current_fiber();
        if(identity != nullptr)
            __tsan_switch_to_fiber(identity, __tsan_switch_to_fiber_no_sync);
        if(sent != nullptr)
            __tsan_release(const_cast<void*>(sent));
        if(received != nullptr)
            __tsan_acquire(const_cast<void*>(received));
        if(identity != nullptr)
            __tsan_switch_to_fiber(caller, __tsan_switch_to_fiber_no_sync);
#endif
    }

    //! ThreadSanitizer tells only 256 threads apart; beyond that, it takes a newcomer for an earlier one's successor.
    inline constexpr std::size_t mostIdentities = 240;

    //! The order among the threads of blocks that run one after another.
    //!
    //! Where threads outnumber the identities, some share one, which hides races between those alone. Who shares is
    //! drawn anew for each block, and mostly within a warp, so that a warp's barrier orders few other warps.
    class Ordering
    {
    public:
        Ordering(std::vector<void*> identities, std::size_t threadCount)
            : m_identities(std::move(identities))
            , m_threads(threadCount)
        {
        }

        //! The block follows the one before it, whose stacks and shared memory it takes over.
        void beginBlock(Dice& dice)
        {
            auto const count = m_identities.size();
            auto const perWarp = std::clamp<std::size_t>(count / core::divCeil(m_threads.size(), lanes), 4, lanes);
            std::vector<std::uint64_t> ranks;
            for(std::size_t thread = 0; thread != m_threads.size(); ++thread)
            {
                if(thread % lanes == 0)
                    ranks = dice.permutation(lanes);
                auto const shared = (thread / lanes * perWarp + ranks[thread % lanes] % perWarp) % count;
                m_threads[thread] = {m_identities[count == m_threads.size() ? thread : shared]};
            }
            barrier();
        }

        [[nodiscard]] void* identityOf(std::size_t thread) const
        {
            return m_threads[thread].identity;
        }

        void sendAll(void const* channel) const
        {
            for(void* const identity : m_identities)
                signal(identity, channel, nullptr);
        }

        void receiveAll(void const* channel) const
        {
            for(void* const identity : m_identities)
                signal(identity, nullptr, channel);
        }

        //! A fence before a barrier also serves the atomics of other threads after it.
        void barrier()
        {
            sendAll(&m_identities);
            receiveAll(&m_identities);
            auto reach = Reach::Nobody;
            for(auto const& thread : m_threads)
                reach = max(reach, thread.reach);
            for(auto& thread : m_threads)
                thread.reach = reach;
        }

        void warpBarrier(std::size_t first, std::uint64_t group)
        {
            Thread* const warp = &m_threads[first];
            void const* const channel = warp + std::countr_zero(group);
            auto reach = Reach::Nobody;
            forEachBit(
                group,
                [&](auto lane)
                { signal(warp[lane].identity, channel, nullptr), reach = max(reach, warp[lane].reach); });
            forEachBit(
                group, [&](auto lane) { signal(warp[lane].identity, nullptr, channel), warp[lane].reach = reach; });
        }

        void fence(std::size_t thread, Reach reach)
        {
            m_threads[thread].reach = max(m_threads[thread].reach, reach);
        }

        //! After a fence, an atomic that changes its value hands over to any later one, within the fence's reach.
        void atomic(std::size_t thread, void const* address, bool hasChanged)
        {
            auto const [identity, reach] = m_threads[thread];
            void const* const withinBlock = &m_threads;
            signal(identity, hasChanged && reach == Reach::Block ? withinBlock : nullptr, withinBlock);
            signal(identity, hasChanged && reach == Reach::Grid ? address : nullptr, address);
        }

    private:
        struct Thread
        {
            void* identity = nullptr;
            Reach reach = Reach::Nobody;
        };

        std::vector<void*> m_identities;
        std::vector<Thread> m_threads;
    };
}
