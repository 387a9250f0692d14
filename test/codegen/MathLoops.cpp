// SPDX-License-Identifier: MPL-2.0

//! \file
//! Loops like those of forEach. MathCheck.cmake reads their assembly, and MathResults.cpp checks their results.

#include "MathLoops.hpp"

#include <alpaka/api/kernel/math/Functions.hpp>

namespace ours
{
    using namespace alpaka::math;

    // The root of a negative number puts a NaN on either side.
    auto minWithRoot(auto x)
    {
        return alpaka::math::min(alpaka::math::sqrt(x), x);
    }

    auto maxWithRoot(auto x)
    {
        return alpaka::math::max(x, alpaka::math::sqrt(x));
    }
}

#define DEFINE_FOR(T, loop, name) \
    ALPAKA_DETAIL_VECTORISED void loop(std::size_t count, T* out, T const* in) \
    { \
        for(std::size_t i = 0; i != count; ++i) \
            out[i] = ours::name(in[i]); \
    }
#define DEFINE(name, ...) DEFINE_FOR(float, name##Float, name) DEFINE_FOR(double, name##Double, name)

VECTORISED_MATH(DEFINE)
