// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Questions about the functions of the device's module.

#include "../../alpaka-loops/Flatten.hpp"
#include "../../alpaka-loops/Waiting.hpp"
#include "Engine.hpp"

namespace alpaka::lowering
{
    using loops::Functions;
    using loops::isLocal;

    [[nodiscard]] inline bool isKernel(Function const& function)
    {
        return function.getCallingConv() == CallingConv::PTX_Kernel && !function.isDeclaration();
    }

    //! A list of its own, so that the caller may change the function while it goes through.
    [[nodiscard]] SmallVector<Instruction*> instructionsWhere(
        Function& function,
        function_ref<bool(Instruction const&)> isWanted);

    //! The functions that may come to run such an instruction, through any calls within the module.
    [[nodiscard]] Functions functionsReaching(Module const& module, function_ref<bool(Instruction const&)> isWanted);

    //! Whether the instruction calls device code in another file, which may do anything.
    [[nodiscard]] bool callsOtherFile(Instruction const& instruction);

    //! Whether it is a volatile load or store of memory that is not plainly the thread's own.
    [[nodiscard]] bool isVolatileAccess(Instruction const& instruction);

    //! Whether it is part of a way in which threads communicate without a barrier.
    [[nodiscard]] bool concernsOtherThreads(Instruction const& instruction);
}
