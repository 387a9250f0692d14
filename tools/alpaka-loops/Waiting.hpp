// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! In a loop over threads, each runs on to the next barrier before another starts. So none may wait for another.

#include "Markers.hpp"

namespace alpaka::loops
{
    //! Declines if a loop has an atomic or a fence but no barrier, and what it reads may decide when it ends.
    [[nodiscard]] Error checkNoThreadWaits(Function& thread);
}
