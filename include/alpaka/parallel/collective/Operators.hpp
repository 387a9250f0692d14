// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The usual operators of reductions and scans, for host and device code.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/core/Common.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! Makes an integer unsigned. A regrouped sum can overflow where the written order does not, and with wrapping its
    //! result is still right.
    template<typename T>
    ALPAKA_FN_HOST_ACC constexpr decltype(auto) wrapping(T const& value)
    {
        if constexpr(std::is_integral_v<T>)
            return static_cast<std::make_unsigned_t<decltype(+value)>>(value);
        else
            return value;
    }
}

namespace alpaka
{
    //! Integers wrap.
    struct Plus
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC constexpr T operator()(T const& a, T const& b) const
        {
            return static_cast<T>(detail::wrapping(a) + detail::wrapping(b));
        }
    };

    //! Integers wrap.
    struct Multiplies
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC constexpr T operator()(T const& a, T const& b) const
        {
            return static_cast<T>(detail::wrapping(a) * detail::wrapping(b));
        }
    };

    //! Of two equivalent values it returns the first.
    struct Minimum
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC constexpr T operator()(T const& a, T const& b) const
        {
            return b < a ? b : a;
        }
    };

    //! Of two equivalent values it returns the first.
    struct Maximum
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC constexpr T operator()(T const& a, T const& b) const
        {
            return a < b ? b : a;
        }
    };

    namespace detail
    {
        template<typename TOp>
        concept UsualOperator = std::is_same_v<TOp, Plus> || std::is_same_v<TOp, Multiplies>
                             || std::is_same_v<TOp, Minimum> || std::is_same_v<TOp, Maximum>;
    }

    namespace trait
    {
        template<detail::UsualOperator TOp>
        struct AllowsDependentLaunch<TOp> : std::true_type
        {
        };

        //! Specialise as true to let reductions swap the operands of `TOp` on `T`. A CPU can then use SIMD.
        template<typename TOp, typename T, typename TSfinae = void>
        struct IsCommutative : std::bool_constant<std::is_arithmetic_v<T> && detail::UsualOperator<TOp>>
        {
        };
    }
}
