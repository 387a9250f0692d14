// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The C library's mathematics, in the global namespace and for the device too.

#include <alpaka/dialect/Qualifiers.hpp>

#include <cmath>

// Programs from before C++20 define a `lerp` of their own, which this header would now collide with.
// NOLINTBEGIN(modernize-deprecated-headers)
#ifdef __GLIBCXX__
#    define lerp fabs
#endif
#include <math.h>
#undef lerp
#include <stdlib.h>
// NOLINTEND(modernize-deprecated-headers)

// A GPU has instructions for some. The others are calls into the vendor's bitcode library.
#if ALPAKA_DETAIL_DIALECT_ON_GPU
#    ifdef __HIP__
#        define ALPAKA_DETAIL_VENDOR_float(name) __ocml_##name##_f32
#        define ALPAKA_DETAIL_VENDOR_double(name) __ocml_##name##_f64
#    else
#        define ALPAKA_DETAIL_VENDOR_float(name) __nv_##name##f
#        define ALPAKA_DETAIL_VENDOR_double(name) __nv_##name
#    endif

#    define ALPAKA_DETAIL_PARAMETERS1(T) (T x)
#    define ALPAKA_DETAIL_PARAMETERS2(T) (T x, T y)
#    define ALPAKA_DETAIL_PARAMETERS3(T) (T x, T y, T z)
#    define ALPAKA_DETAIL_ARGUMENTS1 (x)
#    define ALPAKA_DETAIL_ARGUMENTS2 (x, y)
#    define ALPAKA_DETAIL_ARGUMENTS3 (x, y, z)

#    define ALPAKA_DETAIL_FORWARD(T, name, count, target) \
        __device__ static inline T name ALPAKA_DETAIL_PARAMETERS##count(T) \
        { \
            return target ALPAKA_DETAIL_ARGUMENTS##count; \
        }

#    define ALPAKA_DETAIL_FUNCTIONS(name, count, forFloat, forDouble) \
        ALPAKA_DETAIL_FORWARD(float, name##f, count, forFloat) \
        ALPAKA_DETAIL_FORWARD(double, name, count, forDouble) \
        template<typename = void> \
        __device__ static float name ALPAKA_DETAIL_PARAMETERS##count(float) \
            __attribute__((enable_if(true, "preferred to the standard library's"))) \
        { \
            return forFloat ALPAKA_DETAIL_ARGUMENTS##count; \
        }

#    define ALPAKA_DETAIL_INSTRUCTION(name, count) \
        ALPAKA_DETAIL_FUNCTIONS(name, count, __builtin_##name##f, __builtin_##name)

#    define ALPAKA_DETAIL_LIBRARY(name, count) \
        extern "C" __device__ float ALPAKA_DETAIL_VENDOR_float(name) ALPAKA_DETAIL_PARAMETERS##count(float); \
        extern "C" __device__ double ALPAKA_DETAIL_VENDOR_double(name) ALPAKA_DETAIL_PARAMETERS##count(double); \
        ALPAKA_DETAIL_FUNCTIONS(name, count, ALPAKA_DETAIL_VENDOR_float(name), ALPAKA_DETAIL_VENDOR_double(name))

// clang-format off
ALPAKA_DETAIL_INSTRUCTION(sqrt, 1) ALPAKA_DETAIL_INSTRUCTION(fabs, 1) ALPAKA_DETAIL_INSTRUCTION(floor, 1)
ALPAKA_DETAIL_INSTRUCTION(ceil, 1) ALPAKA_DETAIL_INSTRUCTION(trunc, 1) ALPAKA_DETAIL_INSTRUCTION(rint, 1)
ALPAKA_DETAIL_INSTRUCTION(round, 1) ALPAKA_DETAIL_INSTRUCTION(fmin, 2) ALPAKA_DETAIL_INSTRUCTION(fmax, 2)
ALPAKA_DETAIL_INSTRUCTION(copysign, 2) ALPAKA_DETAIL_INSTRUCTION(fma, 3)

ALPAKA_DETAIL_LIBRARY(sin, 1) ALPAKA_DETAIL_LIBRARY(cos, 1) ALPAKA_DETAIL_LIBRARY(tan, 1)
ALPAKA_DETAIL_LIBRARY(asin, 1) ALPAKA_DETAIL_LIBRARY(acos, 1) ALPAKA_DETAIL_LIBRARY(atan, 1)
ALPAKA_DETAIL_LIBRARY(sinh, 1) ALPAKA_DETAIL_LIBRARY(cosh, 1) ALPAKA_DETAIL_LIBRARY(tanh, 1)
ALPAKA_DETAIL_LIBRARY(exp, 1) ALPAKA_DETAIL_LIBRARY(exp2, 1) ALPAKA_DETAIL_LIBRARY(exp10, 1)
ALPAKA_DETAIL_LIBRARY(log, 1) ALPAKA_DETAIL_LIBRARY(log2, 1) ALPAKA_DETAIL_LIBRARY(log10, 1)
ALPAKA_DETAIL_LIBRARY(expm1, 1) ALPAKA_DETAIL_LIBRARY(log1p, 1) ALPAKA_DETAIL_LIBRARY(cbrt, 1)
ALPAKA_DETAIL_LIBRARY(erf, 1) ALPAKA_DETAIL_LIBRARY(erfc, 1) ALPAKA_DETAIL_LIBRARY(tgamma, 1)
ALPAKA_DETAIL_LIBRARY(atan2, 2) ALPAKA_DETAIL_LIBRARY(pow, 2) ALPAKA_DETAIL_LIBRARY(hypot, 2)
ALPAKA_DETAIL_LIBRARY(fmod, 2) ALPAKA_DETAIL_LIBRARY(remainder, 2)
    // clang-format on

    ALPAKA_DETAIL_FORWARD(int, abs, 1, __builtin_abs)

        __device__ static inline void sincosf(float angle, float* sine, float* cosine)
{
    *sine = sinf(angle);
    *cosine = cosf(angle);
}
#endif
