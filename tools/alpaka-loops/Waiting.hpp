// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! In a loop over threads, each runs on to the next barrier before another starts. So none may wait for another.

#include "Markers.hpp"

#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/IR/Dominators.h>

namespace alpaka::loops
{
    //! Whether the loop ends after a number of iterations that nothing in memory can change meanwhile.
    [[nodiscard]] bool isCounted(Cycle const& loop, DominatorTree const& dominators);

    //! Whether it plainly points into a local variable.
    [[nodiscard]] bool isLocal(Value const* address);

    //! Whether it is a load from anything but a local variable.
    [[nodiscard]] bool readsOthersMemory(Instruction const& instruction);

    using Polls = function_ref<bool(Instruction const&)>;

    //! Declines if a loop has an instruction that polls but no barrier, and what it reads may decide when it ends.
    [[nodiscard]] Error checkNoLoopWaits(Function& function, Polls polls);
}
