// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the series need of a `float` or `double` beside arithmetic. Elementary.hpp has the same for packs.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Half.hpp>

#include <concepts>
#include <type_traits>

#define ALPAKA_DETAIL_SERIES_FN ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE

//! The code between these two is computed as it is written, under -ffast-math too, by a compiler that can be told so.
#if BOOST_COMP_CLANG && !BOOST_COMP_NVCC && !ALPAKA_DETAIL_DEVICE_PASS && defined(__x86_64__)
#    define ALPAKA_DETAIL_EXACT_BEGIN ALPAKA_DETAIL_PRAGMA(float_control(precise, on, push))
#    define ALPAKA_DETAIL_EXACT_END ALPAKA_DETAIL_PRAGMA(float_control(pop))
#    define ALPAKA_DETAIL_CAN_BE_EXACT 1
#else
#    define ALPAKA_DETAIL_EXACT_BEGIN
#    define ALPAKA_DETAIL_EXACT_END
#    define ALPAKA_DETAIL_CAN_BE_EXACT 0
#endif

namespace alpaka::detail::pack
{
    //! The series' argument reductions are exact only if the compiler neither regroups nor widens sums.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || __FLT_EVAL_METHOD__ == 2
    inline constexpr bool keepsOrderOfSums = false;
#else
    inline constexpr bool keepsOrderOfSums = true;
#endif

    inline constexpr bool scalarsUseSeries = keepsOrderOfSums || ALPAKA_DETAIL_CAN_BE_EXACT;

    template<std::floating_point T>
    ALPAKA_DETAIL_SERIES_FN typename FormatOf<T>::Bits bitsOf(T x)
    {
        return __builtin_bit_cast(typename FormatOf<T>::Bits, x);
    }

    template<std::unsigned_integral TBits>
    ALPAKA_DETAIL_SERIES_FN auto realOf(TBits bits)
    {
        return __builtin_bit_cast(std::conditional_t < sizeof(TBits) == 4, float, double >, bits);
    }
}
