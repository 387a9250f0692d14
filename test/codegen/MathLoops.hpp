// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The math functions that loops vectorise, and their largest errors as docs/math.md states them.

#include <cstddef>

// CASE(name, ulps in float, ulps in double)
#define VECTORISED_MATH(CASE) \
    CASE(exp, 2, 2) \
    CASE(exp2, 1.5, 1.5) \
    CASE(expm1, 2.5, 2.5) \
    CASE(log, 1.5, 1.5) \
    CASE(log2, 2.5, 2.5) \
    CASE(log1p, 1.5, 1.5) \
    CASE(tanh, 3, 3) \
    CASE(erf, 3, 3) \
    CASE(erfc, 6, 6) \
    CASE(sin, 1, 1) \
    CASE(cos, 1, 1) \
    CASE(sqrt, 0.5, 0.501) \
    CASE(rsqrt, 1.5, 1.5) \
    CASE(minWithRoot, 0.5, 0.501) \
    CASE(maxWithRoot, 0.5, 0.501)

#define DECLARE(name, ...) \
    void name##Float(std::size_t count, float* out, float const* in); \
    void name##Double(std::size_t count, double* out, double const* in);

extern "C"
{
    VECTORISED_MATH(DECLARE)
}

#undef DECLARE
