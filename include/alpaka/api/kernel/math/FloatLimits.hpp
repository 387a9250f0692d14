// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <limits>

namespace alpaka::detail
{
    //! `std::numeric_limits` as values, because nvcc does not let device code call its functions.
    template<typename T>
    struct FloatLimits
    {
        static constexpr T max = std::numeric_limits<T>::max();
        static constexpr T minNormal = std::numeric_limits<T>::min();
        static constexpr T epsilon = std::numeric_limits<T>::epsilon();
        static constexpr T infinity = std::numeric_limits<T>::infinity();
        static constexpr int digits = std::numeric_limits<T>::digits;
        static constexpr int maxExponent = std::numeric_limits<T>::max_exponent;
    };
}
