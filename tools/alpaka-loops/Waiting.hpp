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

    //! Declines if a loop has an atomic or a fence but no barrier, and what it reads may decide when it ends.
    [[nodiscard]] Error checkNoThreadWaits(Function& thread);
}
