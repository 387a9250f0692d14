// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The first half of the pass, which runs before any optimisation. It gives each kernel a flat function for
//! one thread. In all other code, the markers answer that loops are off.

#include "Markers.hpp"

namespace alpaka::loops
{
    void prepareKernels(Module& module, bool isOptimising);
}
