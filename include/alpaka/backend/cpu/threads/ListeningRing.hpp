// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Suspends a thread that waits without its accelerator: through free atomics, or by spinning on memory. Nothing then
//! says which thread it is, so the stack tells the fiber. For free atomics, the thread loop also notes the rank.

#include <alpaka/backend/cpu/fiber/FiberRing.hpp>
#include <alpaka/backend/cpu/parts/FreeAtomics.hpp>
#include <alpaka/backend/cpu/spin/SpinWatch.hpp>

#include <cstdint>
#include <utility>

namespace alpaka::detail::cpu
{
    template<typename TWarps>
    class ListeningRing
        : public FiberRing<TWarps>
        , FreeAtomicListener
        , Spinners
    {
    public:
        ListeningRing(std::uint64_t threadCount, std::uint64_t blockCount)
            : FiberRing<TWarps>(threadCount, blockCount)
            , FreeAtomicListener{nullptr, 0}
        {
        }

        ListeningRing(ListeningRing const&) = delete;
        ListeningRing& operator=(ListeningRing const&) = delete;

        //! This launch may have run within a thread of another.
        ~ListeningRing()
        {
            if(isListening())
                m_exchangeTrack(m_outerTrack);
        }

        void runWatched(typename FiberRing<TWarps>::Loop loop)
        {
            if(this->hasOneThread())
                return this->run(loop);
            code = reinterpret_cast<void const*>(loop);
            m_topOfCallersStack = __builtin_frame_address(0);
            SpinScope const scope{*this};
            this->run(loop);
        }

        //! \pre Inlined into the thread loop, so that both mean the same file's track.
        ALPAKA_FN_INLINE void listen()
        {
            if(isListening())
                return;
            m_exchangeTrack = &file::exchangeTrack;
            m_outerTrack = m_exchangeTrack({});
            notify = &pollIfStuck;
            countdown = period;
        }

    private:
        //! A prime, so that threads which take equal turns are not met at the same one each time.
        static constexpr std::uint64_t period = 127;

        [[nodiscard]] bool isListening() const
        {
            return m_exchangeTrack != nullptr;
        }

        //! Only a thread that is met twice in a row gives way. So many threads with a few atomics each need no fibers.
        static void pollIfStuck(FreeAtomicListener& listener, void const*, std::uint64_t, bool)
        {
            auto& ring = static_cast<ListeningRing&>(listener);
            ring.countdown = period;
            Fiber& fiber = ring.fiberAt(__builtin_frame_address(0));
            ThreadTrack track = ring.m_exchangeTrack({Tracked{maxBlockThreads}, {}});
            // If the rank is not the fiber's own, the fiber has been resumed since, and that is in its last thread.
            auto const rank = static_cast<int>(track.entered);
            int const thread = rank >= fiber.first && rank < fiber.end ? rank : fiber.end - 1;
            std::pair const caller{ring.blocksLeft(), thread};
            if(std::exchange(ring.m_lastCaller, caller) == caller)
            {
                ring.poll(fiber, static_cast<std::uint32_t>(thread));
                track = {static_cast<Tracked>(thread), Tracked{static_cast<unsigned>(track.resumptions) + 1}};
            }
            ring.m_exchangeTrack(track);
        }

        [[nodiscard]] Turn turn() const final
        {
            return {this->blocksLeft(), this->round()};
        }

        void const* topOfStack(void const* frame) final
        {
            Fiber const& fiber = this->fiberAt(frame);
            return this->isCaller(fiber) ? m_topOfCallersStack : fiber.topOfStack();
        }

        //! Amid a loop over threads, the compiler has kept no record of the running one, and no way to leave early.
        bool canPreempt(void const* frame) final
        {
            return this->round() != 0 || this->fiberAt(frame).hasOneThread();
        }

        void preempt(void const* frame) final
        {
            Fiber& fiber = this->fiberAt(frame);
            this->poll(fiber, fiber.end - 1U);
        }

        ListenerScope m_scope{*this};
        void const* m_topOfCallersStack = nullptr;
        ExchangeTrack m_exchangeTrack = nullptr;
        ThreadTrack m_outerTrack{};
        std::pair<std::uint64_t, int> m_lastCaller{};
    };
}
