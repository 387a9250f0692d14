// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! In a sorting network or a transform, thread `t` reaches element `t ^ distance`. The vectoriser gathers and scatters
//! those, although a vector's lanes only reach one run of memory in another order.

#include "Markers.hpp"

namespace alpaka::loops
{
    //! The attribute of the functions that hold loops over threads.
    inline constexpr StringLiteral versionKey = "alpaka-loops-version";

    //! Makes such accesses contiguous ones with a permutation. \pre The vectoriser has run.
    void permuteButterflies(Function& version);
}
