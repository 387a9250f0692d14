// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Replaces inline PTX by IR.

#include "../Engine.hpp"

namespace alpaka::lowering::ptx
{
    //! Refuses each instruction that has no translation.
    void translateAssembly(Function& function);

    //! Whether it is part of an `exit`, or of an instruction with a carry. Those reach beyond their function.
    [[nodiscard]] bool needsWholeThread(Instruction const& instruction);

    //! Completes those instructions. \pre The functions that have them have been inlined.
    void finishThread(Function& function);
}
