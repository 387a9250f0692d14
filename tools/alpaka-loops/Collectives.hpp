// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Replaces the call at each cut by what it computes. Threads leave their operands on arrival, the meeting combines
//! them, and threads take their results on departure.

#include "Cuts.hpp"
#include "Uniformity.hpp"

namespace alpaka::loops
{
    //! `isLive` says at a masked cut which threads have not returned. Declines if a warp operation has a mask that is
    //! not known to name all lanes.
    [[nodiscard]] Error lowerCollectives(Cuts& cuts, Uniformity& uniformity, ThreadArray const& isLive);
}
