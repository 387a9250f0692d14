// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Cuts a body into regions. What remains between them runs once for the group, and picks the region that comes next.

#include "Frame.hpp"

namespace alpaka::loops
{
    //! Returns the regions. Each is a body without cuts of that group, which the caller must run for all its threads.
    //! A block's region that has warp operations has one more where its barrier was.
    [[nodiscard]] Expected<SmallVector<Body>> cutIntoRegions(Body const& body, Group group, unsigned lanes);
}
