// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Body.hpp"

namespace alpaka::loops
{
    //! Replaces each `row * width + column` by the rank.
    void recogniseRanks(Body const& body, Value* width);

    //! Rewrites what depends on a thread's number but not on its lane, such as `t / 32` and `t < 64`, so that it no
    //! longer uses the lane; and `t % 32`, so that it uses nothing else.
    void separateWarpFromLane(Body const& body, unsigned lanes);
}
