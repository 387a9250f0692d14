// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The part of a FiberRing that is compiled into a kernel. It includes next to nothing, as every file of plain CUDA
//! needs it.

#include <alpaka/backend/cpu/fiber/FiberContext.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A thread lets the others run after this many atomics and fences, in case it is waiting for one of them.
    inline constexpr unsigned pollsPerTurn = 128;

    //! Runs the threads of ranks [first, end) in block after block. Only the last of them is ever suspended. A ring's
    //! first fiber runs on the stack of the ring's caller.
    struct alignas(64) Fiber : FiberContext
    {
        Fiber* next; //!< The next fiber in the current round; null for the last.
        Fiber* fastNext; //!< Equals `next` if this fiber has one thread and is not the first; otherwise null.
        std::uint16_t first;
        std::uint16_t end;

        [[nodiscard]] bool hasOneThread() const
        {
            return fastNext != nullptr || first + 1 == end;
        }
    };

    //! Keeps the compiler from reading through the pointer any earlier. A thread that spins is suspended without its
    //! knowledge, and memory changes meanwhile.
    ALPAKA_FN_INLINE void refresh([[maybe_unused]] auto*& pointer)
    {
#if !ALPAKA_DETAIL_DEVICE_PASS
        asm volatile("" : "+r"(pointer));
#endif
    }

    //! With two statements instead of one, g++ makes shuffles a third slower.
    ALPAKA_FN_INLINE void refresh([[maybe_unused]] auto*& ring, [[maybe_unused]] Fiber*& fiber)
    {
#if !ALPAKA_DETAIL_DEVICE_PASS
        asm volatile("" : "+r"(ring), "+r"(fiber));
#endif
    }

    //! Switches from fiber to fiber in the usual case, where the next one is known. FiberRing handles the other cases.
    class FiberRingBase
    {
    public:
        [[nodiscard]] std::uint64_t blocksLeft() const
        {
            return m_blocksLeft;
        }

        [[nodiscard]] bool isFinished() const
        {
            return m_isFinished;
        }

        //! Drops the blocks that are left. \pre The caller is the first fiber to go on after a block.
        void finishEarly()
        {
            m_isFinished = true;
        }

        //! Suspends `thread` until the next round. `ring` and `self` keep their values, but come back in registers.
        //! \pre Both refer into a local of the thread loop; see `Registers::suitsCaller`.
        template<typename TRing, typename TFiber>
        ALPAKA_FN_INLINE static void suspend(TRing*& ring, TFiber*& self, std::uint32_t thread)
        {
            if constexpr(TFiber::canSwitchInline)
                if(TFiber::suitsCaller(ring) && self->fastNext != nullptr
                   && ring->m_exceptions->beingHandled == nullptr) [[likely]]
                    return TFiber::exchangeInline(self, self->fastNext, ring);
            ring->suspendOutOfLine(*self, thread).into(ring, self);
        }

        //! Waits until the other fibers have finished the block too. Returns true for the first fiber that goes on.
        template<typename TRing, typename TFiber>
        ALPAKA_FN_INLINE static bool finishBlock(TRing*& ring, TFiber*& self)
        {
            Fiber* const fastNext = self->fastNext;
            if(fastNext == nullptr && ring->m_finishedEnd == nullptr)
            {
                ring->countFinishedBlock();
                return true;
            }
            *ring->m_finishedEnd++ = self;
            if constexpr(TFiber::canSwitchInline)
                if(TFiber::suitsCaller(ring) && fastNext != nullptr) [[likely]]
                {
                    TFiber::exchangeInline(self, fastNext, ring);
                    return false;
                }
            ring->suspendOutOfLine(*self, self->end - 1U).into(ring, self);
            return self->first == 0;
        }

    protected:
        //! The ring and the fiber as a call's result, so that the caller need not keep them across the call.
        struct Resumed
        {
            FiberRingBase* base;
            Fiber* fiber;

            template<typename TRing>
            ALPAKA_FN_INLINE void into(TRing*& ring, Fiber*& self) const
            {
                ring = static_cast<TRing*>(base);
                self = fiber;
            }
        };

        explicit FiberRingBase(std::uint64_t blockCount) : m_blocksLeft(blockCount)
        {
        }

        ~FiberRingBase() = default;

        void countFinishedBlock()
        {
            --m_blocksLeft;
            m_isFinished = m_blocksLeft == 0;
        }

        virtual Resumed suspendOutOfLine(Fiber& self, std::uint32_t thread) = 0;

        Exceptions* m_exceptions = nullptr;
        //! The end of the list of finished fibers; null until a thread has been suspended.
        Fiber** m_finishedEnd = nullptr;
        bool m_isFinished = false;
        std::uint64_t m_blocksLeft;
    };
}
