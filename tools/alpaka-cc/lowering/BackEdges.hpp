// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Engine.hpp"

#include <llvm/Analysis/CycleAnalysis.h>

namespace alpaka::lowering
{
    //! Gives each wanted loop one new block, through which it repeats, behind all its others. Returns those blocks.
    [[nodiscard]] SmallVector<BasicBlock*> addLatches(Function& function, function_ref<bool(Cycle const&)> isWanted);

    [[nodiscard]] bool contains(Cycle const& loop, function_ref<bool(Instruction const&)> isWanted);
}
