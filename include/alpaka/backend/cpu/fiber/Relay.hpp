// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The part of a ring (Ring.hpp) that is compiled into a kernel. It includes next to nothing, as every file of plain
//! CUDA needs it.

#include <alpaka/backend/cpu/fiber/Context.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A thread gives way after this many atomics and fences, in case it is waiting for another.
    inline constexpr unsigned pollsPerTurn = 128;

    //! A flow of control that runs the threads [first, end) of block after block. Only the last of them ever stops.
    struct alignas(64) Runner : Context
    {
        Runner* next; //!< In the current round; null for the last.
        Runner* shortcut; //!< The same for a fiber that runs just one thread, else null.
        std::uint16_t first;
        std::uint16_t end;

        [[nodiscard]] bool hasOneThread() const
        {
            return shortcut != nullptr || first + 1 == end;
        }
    };

    //! Passes the turn from runner to runner, as long as that takes no decision.
    class Relay
    {
    public:
        [[nodiscard]] std::uint64_t blocksLeft() const
        {
            return m_blocksLeft;
        }

        [[nodiscard]] bool isOver() const
        {
            return m_isOver;
        }

        //! Stops `thread` until the whole block has. The pointers keep their values; see Registers.hpp.
        //! \pre They are part of a local of the loop.
        template<typename TRing, typename TRunner>
        ALPAKA_FN_INLINE static void stop(TRing*& ring, TRunner*& self, std::uint32_t thread)
        {
            if constexpr(TRunner::canSwitchInline)
                if(TRunner::suitsCaller(ring) && self->shortcut != nullptr
                   && ring->m_exceptions->beingHandled == nullptr) [[likely]]
                    return TRunner::exchangeInline(self, self->shortcut, ring);
            ring->stopByCall(*self, thread).into(ring, self);
        }

        //! Waits until the other runners have finished the block too. True for the first to go on.
        template<typename TRing, typename TRunner>
        ALPAKA_FN_INLINE static bool finishBlock(TRing*& ring, TRunner*& self)
        {
            Runner* const shortcut = self->shortcut;
            if(shortcut == nullptr && ring->m_finishedEnd == nullptr)
            {
                ring->m_isOver = --ring->m_blocksLeft == 0;
                return true;
            }
            *ring->m_finishedEnd++ = self;
            if constexpr(TRunner::canSwitchInline)
                if(TRunner::suitsCaller(ring) && shortcut != nullptr) [[likely]]
                {
                    TRunner::exchangeInline(self, shortcut, ring);
                    return false;
                }
            ring->stopByCall(*self, self->end - 1U).into(ring, self);
            return self->first == 0;
        }

    protected:
        struct Resumed
        {
            Relay* relay;
            Runner* runner;

            template<typename TRing>
            ALPAKA_FN_INLINE void into(TRing*& ring, Runner*& self) const
            {
                ring = static_cast<TRing*>(relay);
                self = runner;
            }
        };

        explicit Relay(std::uint64_t blockCount) : m_blocksLeft(blockCount)
        {
        }

        ~Relay() = default;

        virtual Resumed stopByCall(Runner& self, std::uint32_t thread) = 0;

        Exceptions* m_exceptions = nullptr;
        Runner** m_finishedEnd = nullptr; //!< Null until a thread has stopped.
        bool m_isOver = false;
        std::uint64_t m_blocksLeft;
    };
}
