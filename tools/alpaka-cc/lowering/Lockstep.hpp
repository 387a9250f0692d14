// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Textbook kernels let a warp's lanes exchange values through volatile memory, with no barrier, and trust them to run
//! in step. So the lanes meet around those accesses. If they have parted, those at the earliest meeting go on first,
//! which brings them together again as on a GPU.

#include "Engine.hpp"

namespace alpaka::lowering
{
    void keepLanesInStep(Function& function);

    //! Gives each meeting, and each question for the active lanes, its number in the order of the code.
    void numberMeetings(Module& module);
}
