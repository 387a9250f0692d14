// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <concepts>

namespace alpaka::math
{
    //! `a == b`, without the warning of -Wfloat-equal.
    template<std::floating_point T>
    ALPAKA_FN_HOST_ACC constexpr bool floatEqualExactNoWarning(T a, T b)
    {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wfloat-equal"
        return a == b;
#pragma GCC diagnostic pop
    }
}

namespace alpaka::detail
{
    template<std::floating_point T>
    ALPAKA_FN_HOST_ACC constexpr bool isZero(T x)
    {
        return math::floatEqualExactNoWarning(x, T{0});
    }
}
