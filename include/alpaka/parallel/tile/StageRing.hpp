// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Shared memory as a queue of stages of any size. The loaders and the other threads each keep a ring of their own, and
//! agree because they take the same stages in the same order.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::tiling
{
    //! Sizes are multiples of this, and fit a byte when counted in it.
    inline constexpr unsigned ringUnit = 1024;
    inline constexpr std::size_t maxRingBytes = std::size_t{255} * ringUnit;

    //! The stages take turns at this many pairs of barriers.
    inline constexpr unsigned ringSlots = 8;

    //! The barriers of a stage, and the parity of the phase that it is for them.
    struct Turn
    {
        [[nodiscard]] ALPAKA_FN_HOST_ACC unsigned slot() const
        {
            return number % ringSlots;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC unsigned parity() const
        {
            return number / ringSlots % 2;
        }

        unsigned number;
    };

    class StageRing
    {
    public:
        struct Allocation
        {
            Turn turn;
            unsigned offset;
            unsigned consumedBytes; //!< With the end of the ring, if the stage did not fit there.
        };

        ALPAKA_FN_HOST_ACC explicit StageRing(unsigned bytes) : m_bytes(bytes)
        {
        }

        ALPAKA_FN_HOST_ACC Allocation take(unsigned bytes)
        {
            bool const wraps = m_head + bytes > m_bytes;
            Allocation const stage{
                {m_taken++}, wraps ? 0 : m_head, wraps ? min(m_bytes - m_head + bytes, m_bytes) : bytes};
            m_head = stage.offset + bytes;
            return stage;
        }

        //! Two rings with the same give their next stages the same places and barriers. It is below 2^12.
        [[nodiscard]] ALPAKA_FN_HOST_ACC unsigned position() const
        {
            return m_head / ringUnit * ringSlots + m_taken % ringSlots;
        }

        //! For the loader, after each `take`. Calls `awaitRelease(turn)` for the oldest stages, until none is in the
        //! way.
        template<typename TAwaitRelease>
        ALPAKA_FN_HOST_ACC void makeRoom(Allocation const& stage, TAwaitRelease const& awaitRelease)
        {
            m_usedBytes += stage.consumedBytes;
            while(m_usedBytes > m_bytes || stage.turn.number - m_released == ringSlots)
            {
                awaitRelease(Turn{m_released++});
                m_usedBytes -= static_cast<std::uint8_t>(m_sizes) * ringUnit;
                m_sizes >>= 8;
            }
            m_sizes |= std::uint64_t{stage.consumedBytes / ringUnit} << 8 * (stage.turn.number - m_released);
        }

    private:
        unsigned m_bytes;
        unsigned m_head = 0;
        unsigned m_taken = 0;

        unsigned m_released = 0;
        unsigned m_usedBytes = 0;
        std::uint64_t m_sizes = 0; //!< A byte for each stage in use, from the oldest on.
    };
}
