// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The mathematical names that CUDA adds to C's. The fast variants are the exact functions here.

#include <alpaka/dialect/Qualifiers.hpp>
#include <alpaka/dialect/kernel/SpecialFunctions.hpp>
#include <alpaka/dialect/kernel/StandardMath.hpp>

// The C library declares these names for itself.
#define __cosf cosf
#define __exp10f exp10f
#define __expf expf
#define __log10f log10f
#define __log2f log2f
#define __logf logf
#define __powf powf
#define __sincosf sincosf
#define __sinf sinf
#define __tanf tanf
#define __tanhf tanhf

// Templates, so that they yield to a function of the same name in a newer C library or in the program.
#define ALPAKA_DETAIL_FUNCTION(signature, ...) \
    template<typename = void> \
    __host__ __device__ signature \
    { \
        return __VA_ARGS__; \
    }

#define ALPAKA_DETAIL_UNARY(name, ...) \
    ALPAKA_DETAIL_FUNCTION(double name(double x), __VA_ARGS__) \
    ALPAKA_DETAIL_FUNCTION(float name##f(float x), static_cast<float>(name(double{x}))) \
    template<alpaka::detail::dialect::Single T> \
    __host__ __device__ T name(T x) \
    { \
        return name##f(x); \
    }

// clang-format off
ALPAKA_DETAIL_FUNCTION(double rsqrt(double x), 1 / sqrt(x))
ALPAKA_DETAIL_FUNCTION(float rsqrtf(float x), 1 / sqrtf(x))
ALPAKA_DETAIL_FUNCTION(float __frsqrt_rn(float x), static_cast<float>(rsqrt(double{x})))
ALPAKA_DETAIL_FUNCTION(float fdividef(float a, float b), a / b)
ALPAKA_DETAIL_FUNCTION(float __fdividef(float a, float b), a / b)
ALPAKA_DETAIL_FUNCTION(float __saturatef(float x), x > 0 ? (x < 1 ? x : 1) : 0)

template<alpaka::detail::dialect::Single T>
__host__ __device__ T rsqrt(T x)
{
    return rsqrtf(x);
}

ALPAKA_DETAIL_UNARY(rcbrt, 1 / cbrt(x))
ALPAKA_DETAIL_UNARY(sinpi, alpaka::detail::dialect::sineOfHalfTurns(x))
ALPAKA_DETAIL_UNARY(cospi, alpaka::detail::dialect::sineOfHalfTurns(0.5 - fabs(remainder(x, 2.0))))
ALPAKA_DETAIL_UNARY(erfcx, alpaka::detail::dialect::scaledErfc(x))
ALPAKA_DETAIL_UNARY(erfinv, alpaka::detail::dialect::inverseErf(x, 1 - fabs(x)))
ALPAKA_DETAIL_UNARY(erfcinv, alpaka::detail::dialect::inverseErf(1 - x, x <= 1 ? x : 2 - x))
ALPAKA_DETAIL_UNARY(normcdf, erfc(-x * M_SQRT1_2) / 2)
ALPAKA_DETAIL_UNARY(normcdfinv, 0 - M_SQRT2 * erfcinv(2 * x))

ALPAKA_DETAIL_FUNCTION(void sincospi(double x, double* sine, double* cosine),
    alpaka::detail::dialect::storeBoth(sine, sinpi(x), cosine, cospi(x)))
ALPAKA_DETAIL_FUNCTION(void sincospif(float x, float* sine, float* cosine),
    alpaka::detail::dialect::storeBoth(sine, sinpif(x), cosine, cospif(x)))
ALPAKA_DETAIL_FUNCTION(void sincos(float x, float* sine, float* cosine), sincosf(x, sine, cosine))

#define ALPAKA_DETAIL_NORMS(T, f) \
    ALPAKA_DETAIL_FUNCTION(T rhypot##f(T a, T b), 1 / hypot##f(a, b)) \
    ALPAKA_DETAIL_FUNCTION(T norm3d##f(T a, T b, T c), hypot##f(hypot##f(a, b), c)) \
    ALPAKA_DETAIL_FUNCTION(T norm4d##f(T a, T b, T c, T d), hypot##f(hypot##f(a, b), hypot##f(c, d))) \
    ALPAKA_DETAIL_FUNCTION(T norm##f(int count, T const* sides), alpaka::detail::dialect::length(count, sides)) \
    ALPAKA_DETAIL_FUNCTION(T rnorm3d##f(T a, T b, T c), 1 / norm3d##f(a, b, c)) \
    ALPAKA_DETAIL_FUNCTION(T rnorm4d##f(T a, T b, T c, T d), 1 / norm4d##f(a, b, c, d)) \
    ALPAKA_DETAIL_FUNCTION(T rnorm##f(int count, T const* sides), 1 / norm##f(count, sides))

ALPAKA_DETAIL_NORMS(float, f)
ALPAKA_DETAIL_NORMS(double, )

// These are no templates, so that they win over std::min and std::max after `using namespace std`.
#define ALPAKA_DETAIL_EXTREMES(prefix, Result, A, B) \
    __host__ __device__ constexpr Result prefix##min(A a, B b) \
    { \
        return alpaka::detail::dialect::least(static_cast<Result>(a), static_cast<Result>(b)); \
    } \
    __host__ __device__ constexpr Result prefix##max(A a, B b) \
    { \
        return alpaka::detail::dialect::greatest(static_cast<Result>(a), static_cast<Result>(b)); \
    }

#define ALPAKA_DETAIL_MIXED_EXTREMES(Narrow, Wide) \
    ALPAKA_DETAIL_EXTREMES(, Narrow, Narrow, Narrow) \
    ALPAKA_DETAIL_EXTREMES(, Wide, Narrow, Wide) \
    ALPAKA_DETAIL_EXTREMES(, Wide, Wide, Narrow) \
    ALPAKA_DETAIL_EXTREMES(, Wide, Wide, Wide)

ALPAKA_DETAIL_MIXED_EXTREMES(int, unsigned)
ALPAKA_DETAIL_MIXED_EXTREMES(long, unsigned long)
ALPAKA_DETAIL_MIXED_EXTREMES(long long, unsigned long long)
ALPAKA_DETAIL_MIXED_EXTREMES(float, double)
ALPAKA_DETAIL_EXTREMES(u, unsigned, unsigned, unsigned)
ALPAKA_DETAIL_EXTREMES(ll, long long, long long, long long)
ALPAKA_DETAIL_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long)
// clang-format on

#undef ALPAKA_DETAIL_FUNCTION
#undef ALPAKA_DETAIL_UNARY
#undef ALPAKA_DETAIL_NORMS
#undef ALPAKA_DETAIL_EXTREMES
#undef ALPAKA_DETAIL_MIXED_EXTREMES
