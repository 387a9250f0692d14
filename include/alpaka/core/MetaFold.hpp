// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A fold over a function's arguments, and two operators for it.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

namespace alpaka::meta
{
    //! `function(a, function(b, c))` for the values a, b and c.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TFunction, typename T, typename... TRest>
    ALPAKA_FN_HOST_ACC constexpr auto foldr(
        [[maybe_unused]] TFunction const& function,
        T const& first,
        TRest const&... rest)
    {
        if constexpr(sizeof...(TRest) == 0)
            return first;
        else
            return function(first, meta::foldr(function, rest...));
    }

    template<typename T>
    struct min
    {
        ALPAKA_FN_HOST_ACC constexpr T operator()(T const& a, T const& b) const
        {
            return detail::min(a, b);
        }
    };

    template<typename T>
    struct max
    {
        ALPAKA_FN_HOST_ACC constexpr T operator()(T const& a, T const& b) const
        {
            return detail::max(a, b);
        }
    };
}
