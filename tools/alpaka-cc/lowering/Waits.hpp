// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! On a GPU, a thread that spins holds up no other. On a CPU it must give way.

#include "Calls.hpp"

namespace alpaka::lowering
{
    //! Makes each loop that may be a wait call the engine now and then. The checker sees every poll by itself, and so
    //! needs that only for a loop that does nothing at all.
    void giveWayInWaits(Module& module, bool isChecked);

    //! The functions in which a thread may wait for another without a barrier. \pre The waits give way.
    [[nodiscard]] Functions functionsThatMayWait(Module const& module);
}
