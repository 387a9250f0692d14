// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! `condition ? ifTrue : ifFalse`, in a form that leaves a loop fit for vectorising. g++ makes branches of the
    //! operator and moves arithmetic into them, which -ftrapping-math then forbids it to run for all lanes.
    template<typename T>
    requires std::is_arithmetic_v<T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr T choose(bool condition, T ifTrue, T ifFalse)
    {
#if BOOST_COMP_GNUC && !BOOST_COMP_CLANG && !ALPAKA_DETAIL_DEVICE_PASS
        using Bits = BitsOf<T>;
        auto const first = __builtin_bit_cast(Bits, ifTrue);
        auto const second = __builtin_bit_cast(Bits, ifFalse);
        return __builtin_bit_cast(T, static_cast<Bits>(second ^ ((second ^ first) & -static_cast<Bits>(condition))));
#else
        return condition ? ifTrue : ifFalse;
#endif
    }
}
