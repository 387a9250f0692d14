// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/math/Context.hpp>
#include <alpaka/api/kernel/math/GpuMath.hpp>
#include <alpaka/core/Interface.hpp>

namespace alpaka::math
{
    //! The math of the GPU accelerators. It can take the place of `acc`.
    struct MathUniformCudaHipBuiltIn
        : detail::GpuMath
        , interface::Implements<ConceptMath, MathUniformCudaHipBuiltIn>
    {
    };
}
