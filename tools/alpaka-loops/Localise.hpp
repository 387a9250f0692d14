// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Plain CUDA keeps `threadIdx` and its kin in thread-local variables. In a thread's function those become local ones,
//! which dissolve into values. No code that the function still calls may then use the originals.

#include "Flatten.hpp"

namespace alpaka::loops
{
    //! The functions that use a variable which some thread localises, directly or through others.
    [[nodiscard]] Functions usersOfLocalised(Module const& module);

    //! \pre The function is flat.
    void localiseVariables(Function& thread);

    [[nodiscard]] Error checkOriginalsUnused(Function& thread);
}
