// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Body.hpp"

namespace alpaka::loops
{
    struct BlockShape
    {
        Value* width;
        Value* rows;
        unsigned lanes;
    };

    //! Makes a body run all threads of a block. Each region between two barriers becomes a loop over the threads; or,
    //! if it has warp operations, a loop over the warps, in which each region between two of those is a loop over the
    //! lanes. \pre If the body has warp operations, the block consists of whole warps.
    [[nodiscard]] Error runAllThreads(Body const& body, BlockShape const& block);
}
