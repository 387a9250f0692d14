// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What is NVPTX's in the form of a module: its target, its attributes, its marks and its address spaces.

#include "Symbols.hpp"

namespace alpaka::lowering
{
    //! Gives the module the engine's target, and its functions the attributes of the engine's. Afterwards a kernel is
    //! known by its calling convention, and takes each of its structs by a pointer, to copy it.
    void retarget(Module& device, Module const& engine, Symbols const& symbols);

    //! Puts all variables into one address space. Those of a block become thread-local, as a block stays on one system
    //! thread.
    void moveVariablesToCpu(Module& device);

    //! The attribute of a kernel's parameter that holds the size of such a struct.
    inline constexpr StringLiteral structBytesKey = "alpaka-struct-bytes";
}
