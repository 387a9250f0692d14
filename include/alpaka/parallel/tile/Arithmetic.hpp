// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The arithmetic on single elements that every kind of team shares.

#include <alpaka/api/kernel/Math.hpp>
#include <alpaka/core/Choose.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/collective/Operators.hpp>

#include <type_traits>

namespace alpaka::detail::tiling
{
    //! `sum + a * b`, of numbers or packs. Integers wrap, as in the matrix instructions.
    template<typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T addProduct(T const& sum, T const& a, T const& b)
    {
        return static_cast<T>(wrapping(sum) + wrapping(a) * wrapping(b));
    }

    //! A step of a reduction. A NaN loses a minimum or maximum, so that the order of the steps does not matter.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TOp, typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE T combine([[maybe_unused]] TOp const& op, T a, T b)
    {
        constexpr bool isFloat = std::is_floating_point_v<T> || isFloat16<T>;
        if constexpr(isFloat && std::is_same_v<TOp, Maximum>)
            return static_cast<T>(math::max(+a, +b));
        else if constexpr(isFloat && std::is_same_v<TOp, Minimum>)
            return static_cast<T>(math::min(+a, +b));
        else
            return static_cast<T>(op(a, b));
    }
}

namespace alpaka::tile
{
    //! 2 to the power of `x`, or 0 where that would be subnormal. An NVIDIA GPU needs one instruction for it, and four
    //! for `math::exp2`.
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE float flushedExp2(float x)
    {
#if BOOST_ARCH_PTX
        asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
        return x;
#else
        bool const isTiny = x < -126;
        return detail::choose(isTiny, 0.F, math::exp2(detail::choose(isTiny, 0.F, x)));
#endif
    }
}
