// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The second half of the pass, which runs before the vectoriser. It defines the function that runs a block of each
//! kernel. That calls a version for the block's width, or returns false to leave the launch to the fibers.

#include "Markers.hpp"

namespace alpaka::loops
{
    struct Optimiser
    {
        function_ref<void(Function&)> foldConstants;
        function_ref<void(Function&)> simplify;
        function_ref<void(Function&)> forget; //!< It is called before a function is deleted.
    };

    void defineBlocks(Module& module, Optimiser const& optimiser);
}
