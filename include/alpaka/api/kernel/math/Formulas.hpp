// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/math/Promotion.hpp>
#include <alpaka/core/Common.hpp>

namespace alpaka::detail
{
    //! The functions that <cmath> and <complex> lack, for a class that has those they are made of.
    //! The parameter only delays the lookup of a member, which may not exist, until a call.
    template<typename TContext>
    struct MathFormulas
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        requires(!Number<T>) && requires(T const& x) { T(1) / sqrt(x); }
        ALPAKA_FN_HOST_ACC static auto rsqrt(T const& x)
        {
            return T(1) / sqrt(x);
        }

        //! `x` is a copy, since either result may be the argument.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename T>
        requires(!Number<T>) && requires(T& x) {
            x = sin(x);
            x = cos(x);
        }
        ALPAKA_FN_HOST_ACC static void sincos(T x, T& sine, T& cosine)
        {
            sine = sin(x);
            cosine = cos(x);
        }
    };
}
