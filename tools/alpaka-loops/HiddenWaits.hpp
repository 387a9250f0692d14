// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The waits that no marker shows: those within a function that is not inlined, and those through the atomics of C++.

#include "Markers.hpp"

namespace alpaka::loops
{
    //! Declines if the thread may wait in such a way.
    [[nodiscard]] Error checkNoHiddenWaits(Function& thread);
}
