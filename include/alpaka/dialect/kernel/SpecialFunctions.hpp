// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The functions of Math.hpp that need more than one expression.

#include <alpaka/dialect/Qualifiers.hpp>
#include <alpaka/dialect/kernel/StandardMath.hpp>

#include <type_traits>

namespace alpaka::detail::dialect
{
    template<typename T>
    concept Single = std::is_same_v<T, float>;

    //! Like `fmin`, this returns the other operand if one is a NaN.
    template<typename T>
    __host__ __device__ constexpr T least(T a, T b)
    {
        return b < a || a != a ? b : a; // NOLINT(misc-redundant-expression)
    }

    template<typename T>
    __host__ __device__ constexpr T greatest(T a, T b)
    {
        return a < b || a != a ? b : a; // NOLINT(misc-redundant-expression)
    }

    template<typename T>
    __host__ __device__ T length(int count, T const* sides)
    {
        double total = 0;
        for(int side = 0; side < count; ++side)
            total = hypot(total, double{sides[side]});
        return static_cast<T>(total);
    }

    template<typename T>
    __host__ __device__ void storeBoth(T* first, T firstValue, T* second, T secondValue)
    {
        *first = firstValue;
        *second = secondValue;
    }

    //! sin(pi x), with an exact reduction to the first quadrant.
    __host__ __device__ inline double sineOfHalfTurns(double x)
    {
        double const reduced = remainder(x, 2.0);
        double const magnitude = fabs(reduced);
        double const sine = sin(M_PI * (magnitude > 0.5 ? 1 - magnitude : magnitude));
        return copysign(sine, sine == 0 ? x : reduced);
    }

    //! exp(x^2) erfc(x). Before erfc underflows, its asymptotic series takes over.
    __host__ __device__ inline double scaledErfc(double x)
    {
        if(x < -27)
            return HUGE_VAL;
        if(x < 25)
        {
            double const square = x * x;
            return exp(square) * erfc(x) * (1 + fma(x, x, -square));
        }
        double sum = 1;
        for(int odd = 13; odd > 0; odd -= 2)
            sum = 1 - sum * odd / (2 * x * x);
        return sum * M_2_SQRTPI / 2 / x;
    }

    //! The x with erf(x) = `value`, by Newton's method. `tail` is 1 - |value|, which the caller may know better.
    __host__ __device__ inline double inverseErf(double value, double tail)
    {
        if(!(tail > 0))
            return tail == 0 ? copysign(HUGE_VAL, value) : NAN;
        // In the tail it solves for the logarithm of erfc, which is nearly a parabola.
        bool const isTail = tail < 0.5;
        double x = isTail ? sqrt(-log(tail)) : fabs(value) / M_2_SQRTPI;
        double step = x;
        while(fabs(step) > 1e-9 * x)
        {
            double const scaled = isTail ? scaledErfc(x) : 0;
            step = isTail ? (log(tail / scaled) + x * x) * scaled / M_2_SQRTPI
                          : (erf(x) - fabs(value)) * exp(x * x) / M_2_SQRTPI;
            x -= step;
        }
        return copysign(x, value);
    }
}
