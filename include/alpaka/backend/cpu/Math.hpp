// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/math/Context.hpp>
#include <alpaka/core/Interface.hpp>

namespace alpaka::math
{
    //! The math of the host and of every CPU accelerator. It can take the place of `acc`.
    struct MathStdLib : interface::Implements<ConceptMath, MathStdLib>
    {
    };
}
