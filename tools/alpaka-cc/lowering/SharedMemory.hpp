// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Engine.hpp"

namespace alpaka::lowering
{
    [[nodiscard]] bool namesSharedVariable(Instruction const& instruction);

    //! False if that is not certain.
    [[nodiscard]] bool isInSharedMemory(Value const* address);

    //! On a GPU such an address has 32 bits, so the unsigned index `0U - 1` means the element before.
    void wrapSharedAddresses(Function& function);

    //! Makes each block find the function's shared variables poisoned.
    void poisonSharedVariables(Function& function);
}
