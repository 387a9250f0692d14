// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The two ways in which the radix sort's kernels cut keys into digits.
//!
//! Each has `count()` digits, of which each takes `values()` values. `digits[position]` reads one of them from a key.
//! No key has a higher digit than `last()`, with which a short tile is padded.

#include <alpaka/backend/contract/Radix.hpp>
#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/sort/Order.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::sorting
{
    template<typename TOrder>
    struct ByteDigits;

    //! Every byte of a key is a digit.
    template<typename TKey, bool TDescending>
    struct ByteDigits<RadixOrder<TKey, TDescending>>
    {
        using Order = RadixOrder<TKey, TDescending>;
        static constexpr bool isBounded = false;

        struct Digit
        {
            template<typename TAcc>
            [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned of(TKey key) const
            {
                using Ops = RadixOpsOf<TAcc>;
                if constexpr(std::is_same_v<TKey, double>)
                {
                    // Mapping the one byte takes a third of the instructions of `bitsOf`, and gives the same order.
                    unsigned const byte = Ops::extractByte(bitCast<std::uint64_t>(key), position);
                    unsigned const magnitude = byte | (position == sizeof(TKey) - 1 ? 0x80 : 0);
                    unsigned const digit = Ops::isNegative(TDescending ? -key : key) ? magnitude ^ 0xff : magnitude;
                    return Ops::isNan(key) ? 0xff : digit;
                }
                else
                    return Ops::extractByte(Order::bitsOf(key), position);
            }

            unsigned position;
        };

        ALPAKA_FN_HOST_ACC Digit operator[](unsigned position) const
        {
            return {position};
        }

        ALPAKA_FN_HOST_ACC static constexpr unsigned count()
        {
            return Order::digits;
        }

        ALPAKA_FN_HOST_ACC static constexpr unsigned values()
        {
            return radix;
        }

        ALPAKA_FN_HOST_ACC static TKey last()
        {
            return Order::last();
        }
    };

    //! The bits of a bound are cut into as few digits as possible, all of one width: narrow digits write longer runs.
    //! A key that those bits cannot hold is a stray. It counts as 0 or as `top()`, and so ends among those keys.
    template<typename TKey>
    class BoundedDigits
    {
    public:
        static constexpr bool isBounded = true;

        struct Digit
        {
            template<typename TAcc>
            [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned of(TKey key) const
            {
                return static_cast<unsigned>(max(min(key, top), TKey{0}) >> shift) & mask;
            }

            TKey top;
            unsigned shift;
            unsigned mask;
        };

        explicit BoundedDigits(std::uint64_t bound)
        {
            auto const largest = min<std::uint64_t>(max<std::uint64_t>(bound, 2) - 1, highest<TKey>);
            auto const bits = static_cast<unsigned>(std::bit_width(largest));
            m_top = static_cast<TKey>(highest<std::uint64_t> >> (64 - bits));
            m_count = core::divCeil(bits, 8U);
            m_width = core::divCeil(bits, m_count);
        }

        ALPAKA_FN_HOST_ACC Digit operator[](unsigned position) const
        {
            return {m_top, position * m_width, values() - 1};
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC unsigned count() const
        {
            return m_count;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC unsigned values() const
        {
            return 1U << m_width;
        }

        ALPAKA_FN_HOST_ACC static TKey last()
        {
            return highest<TKey>;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC TKey top() const
        {
            return m_top;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC bool isStray(TKey key) const
        {
            return (key | m_top) != m_top;
        }

    private:
        TKey m_top;
        unsigned m_count;
        unsigned m_width;
    };
}
