// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Turns the user's comparator into the order that a sort works with.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Half.hpp>
#include <alpaka/parallel/collective/Operators.hpp>
#include <alpaka/parallel/collective/StandardOperators.hpp>
#include <alpaka/simd/Registers.hpp>

#include <type_traits>

namespace alpaka::detail::sorting
{
    inline constexpr unsigned radix = 256;

    template<typename T>
    concept RadixKey = (std::is_arithmetic_v<T> && sizeof(T) <= 8) || isFloat16<T>;

    template<typename T>
    struct KeyFormat : FormatOf<T>
    {
    };

    template<int TFractionBits>
    struct KeyFormat<Float16<TFractionBits>> : Float16<TFractionBits>::Format
    {
    };

    //! Maps numbers to unsigned integers in the same order, whose bytes are the digits of a radix sort.
    template<typename TKey, bool TDescending>
    struct RadixOrder
    {
        using Bits = std::make_unsigned_t<pack::Flag<TKey>>;
        static constexpr unsigned digits = sizeof(TKey);

        //! Both zeros get the same bits. Every NaN gets the highest.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static Bits bitsOf(TKey key)
        {
            auto const bits = bitCast<Bits>(key);
            if constexpr(std::is_integral_v<TKey>)
                return bits ^ integerFlips;
            else
            {
                // The result is the distance from the infinity that sorts first. For a NaN that lies past the other
                // infinity, or wraps round.
                constexpr Bits infinity = KeyFormat<TKey>::infinity;
                auto const rising = static_cast<Bits>(TDescending ? bits ^ sign : bits);
                auto const distance = static_cast<Bits>(rising < sign ? infinity + rising : infinity + sign - rising);
                return distance <= Bits{2 * infinity} ? distance : ones;
            }
        }

        //! Returns a key whose digits are all 255, with which a short tile is padded.
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE static TKey last()
        {
            return bitCast<TKey>(static_cast<Bits>(std::is_integral_v<TKey> ? ones ^ integerFlips : ones));
        }

        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool operator()(TKey a, TKey b) const
        {
            return bitsOf(a) < bitsOf(b);
        }

    private:
        static constexpr auto ones = static_cast<Bits>(-1);
        static constexpr auto sign = static_cast<Bits>(ones / 2 + 1);
        // The upper seven bits of a `bool` are set, so that `last` is a valid `bool` and still has the digit 255.
        static constexpr auto integerFlips = static_cast<Bits>(
            std::is_same_v<TKey, bool> ? 0xfe | int{TDescending}
                                       : (std::is_signed_v<TKey> ? sign : 0) ^ (TDescending ? ones : 0));
    };

    template<typename TOrder>
    inline constexpr bool isRadixOrder = false;

    template<typename TKey, bool TDescending>
    inline constexpr bool isRadixOrder<RadixOrder<TKey, TDescending>> = true;

    //! Stands in for std::less and std::greater, which a GPU cannot call.
    template<bool TDescending>
    struct OperatorOrder
    {
        template<typename TKey>
        ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE bool operator()(TKey const& a, TKey const& b) const
        {
            if constexpr(isTuple<TKey>)
                return TDescending ? isLess(b, a) : isLess(a, b);
            else if constexpr(TDescending)
                return a > b;
            else
                return a < b;
        }
    };

    template<typename TKey, typename TLess>
    auto orderOf([[maybe_unused]] TLess const& less)
    {
        constexpr bool descends = isStandard<std::greater, TLess, TKey>;
        if constexpr(!descends && !isStandard<std::less, TLess, TKey>)
            return less;
        else if constexpr(RadixKey<TKey>)
            return RadixOrder<TKey, descends>{};
        else
            return OperatorOrder<descends>{};
    }
}
