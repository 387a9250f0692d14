// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What a back end needs in order to offer the math functions.

#include <alpaka/core/Interface.hpp>

namespace alpaka::math
{
    //! The family of `ConceptMathSin`, `ConceptMathPow` and so on: one marker provides them all.
    //! The class that carries it may add static `rsqrt` and `sincos` for the types it has a faster way for.
    struct ConceptMath;
}
