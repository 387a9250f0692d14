// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Kernel.hpp"

namespace alpaka::loops
{
    //! Declines what no width of a block could make loops of.
    [[nodiscard]] Error checkThread(Kernel const& kernel);
}
