// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The part of a ring (FiberRing.hpp) that is compiled into a kernel. It includes next to nothing, as every file of
//! plain CUDA needs it.

#include <alpaka/backend/cpu/fiber/FiberContext.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A thread gives way after this many atomics and fences, in case it is waiting for another.
    inline constexpr unsigned pollsPerTurn = 128;

    //! A flow of control that runs the threads [first, end) of block after block. Only the last of them ever stops.
    struct alignas(64) Fiber : FiberContext
    {
        Fiber* next; //!< In the current round; null for the last.
        Fiber* fastNext; //!< The same for a fiber that runs just one thread, else null.
        std::uint16_t first;
        std::uint16_t end;

        [[nodiscard]] bool hasOneThread() const
        {
            return fastNext != nullptr || first + 1 == end;
        }
    };

    //! Passes the turn from runner to runner, as long as that takes no decision.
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

        //! Stops `thread` until the whole block has. The pointers keep their values; see Registers.hpp.
        //! \pre They are part of a local of the loop.
        template<typename TRing, typename TFiber>
        ALPAKA_FN_INLINE static void suspend(TRing*& ring, TFiber*& self, std::uint32_t thread)
        {
            if constexpr(TFiber::canSwitchInline)
                if(TFiber::suitsCaller(ring) && self->fastNext != nullptr
                   && ring->m_exceptions->beingHandled == nullptr) [[likely]]
                    return TFiber::exchangeInline(self, self->fastNext, ring);
            ring->suspendOutOfLine(*self, thread).into(ring, self);
        }

        //! Waits until the other runners have finished the block too. True for the first to go on.
        template<typename TRing, typename TFiber>
        ALPAKA_FN_INLINE static bool finishBlock(TRing*& ring, TFiber*& self)
        {
            Fiber* const fastNext = self->fastNext;
            if(fastNext == nullptr && ring->m_finishedEnd == nullptr)
            {
                ring->m_isFinished = --ring->m_blocksLeft == 0;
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

        virtual Resumed suspendOutOfLine(Fiber& self, std::uint32_t thread) = 0;

        Exceptions* m_exceptions = nullptr;
        Fiber** m_finishedEnd = nullptr; //!< Null until a thread has stopped.
        bool m_isFinished = false;
        std::uint64_t m_blocksLeft;
    };
}
