// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The part of the C library that CUDA has on the device. For alpaka-cc it is the host's own. These overloads must be
//! declared before the standard headers, which take them into their namespace.

#include <alpaka/dialect/Qualifiers.hpp>

#if ALPAKA_DETAIL_DIALECT_LOWERED
#    define ALPAKA_DETAIL_PURE(...) __device__ __attribute__((const, nothrow)) __VA_ARGS__;

// clang-format off
#    define ALPAKA_DETAIL_MATH(T, f) \
        ALPAKA_DETAIL_PURE(T sqrt##f(T), cbrt##f(T), exp##f(T), exp2##f(T), exp10##f(T), expm1##f(T), log##f(T), \
            log2##f(T), log10##f(T), log1p##f(T), logb##f(T), sin##f(T), cos##f(T), tan##f(T), asin##f(T), acos##f(T), \
            atan##f(T), sinh##f(T), cosh##f(T), tanh##f(T), asinh##f(T), acosh##f(T), atanh##f(T), erf##f(T), \
            erfc##f(T), tgamma##f(T), lgamma##f(T), j0##f(T), j1##f(T), y0##f(T), y1##f(T), jn##f(int, T), \
            yn##f(int, T), fabs##f(T), floor##f(T), ceil##f(T), trunc##f(T), round##f(T), rint##f(T), nearbyint##f(T), \
            pow##f(T, T), atan2##f(T, T), hypot##f(T, T), fmod##f(T, T), remainder##f(T, T), fmin##f(T, T), \
            fmax##f(T, T), fdim##f(T, T), copysign##f(T, T), nextafter##f(T, T), fma##f(T, T, T), ldexp##f(T, int), \
            scalbn##f(T, int), scalbln##f(T, long)) \
        ALPAKA_DETAIL_PURE(int ilogb##f(T)) \
        ALPAKA_DETAIL_PURE(long lrint##f(T), lround##f(T)) \
        ALPAKA_DETAIL_PURE(long long llrint##f(T), llround##f(T)) \
        __device__ T frexp##f(T, int*), modf##f(T, T*), remquo##f(T, T, int*), nan##f(char const*); \
        __device__ void sincos##f(T, T*, T*);

extern "C"
{
    ALPAKA_DETAIL_MATH(float, f)
    ALPAKA_DETAIL_MATH(double, )
    ALPAKA_DETAIL_PURE(int abs(int))
    ALPAKA_DETAIL_PURE(long labs(long))
    ALPAKA_DETAIL_PURE(long long llabs(long long))

    __device__ void* malloc(__SIZE_TYPE__ bytes);
    __device__ void free(void* memory);
    __device__ void* memcpy(void* target, void const* source, __SIZE_TYPE__ bytes);
    __device__ void* memset(void* target, int byte, __SIZE_TYPE__ bytes);
    __device__ int fesetround(int mode);

    //! The text waits for the host's next synchronisation, as it does on a GPU.
    __device__ int printf(char const* format, ...) __asm__("alpakaPrintf") __attribute__((format(printf, 1, 2)));

    //! It ends the launch with cudaErrorAssert instead of the process.
    [[noreturn]] __device__ void __assert_fail(char const*, char const*, unsigned, char const*) __asm__("alpakaFailAssertion");

    __device__ long clock() __asm__("alpakaCycles");
}

// The standard library's other overloads are constexpr, and so serve both sides.
namespace std // NOLINT(bugprone-std-namespace-modification)
{
    __device__ inline long abs(long x) { return __builtin_labs(x); }
    __device__ inline long long abs(long long x) { return __builtin_llabs(x); }
    __device__ inline float frexp(float x, int* exponent) { return frexpf(x, exponent); }
    __device__ inline float modf(float x, float* whole) { return modff(x, whole); }
    __device__ inline float remquo(float x, float y, int* quotient) { return remquof(x, y, quotient); }
}
// clang-format on

#    undef ALPAKA_DETAIL_PURE
#    undef ALPAKA_DETAIL_MATH
#endif
