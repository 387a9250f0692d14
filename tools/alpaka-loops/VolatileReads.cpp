// SPDX-License-Identifier: MPL-2.0

#include "VolatileReads.hpp"

#include "Waiting.hpp"

#include <llvm/IR/InstIterator.h>

namespace alpaka::loops
{
    namespace
    {
        constexpr StringLiteral reportsKey = "alpaka-loops-reports-reads";
    }

    void reportVolatileReads(Function& thread, Function& hook)
    {
        for(SmallVector<Function*> unvisited{&thread}; !unvisited.empty();)
        {
            Function& function = *unvisited.pop_back_val();
            if(function.isDeclaration() || function.hasFnAttribute(reportsKey))
                continue;
            function.addFnAttr(reportsKey);
            for(Instruction& instruction : make_early_inc_range(instructions(function)))
                if(auto const* const call = dyn_cast<CallBase>(&instruction); call && call->getCalledFunction())
                    unvisited.push_back(call->getCalledFunction());
                else if(readsOthersMemory(instruction) && instruction.isVolatile())
                {
                    IRBuilder<> builder{instruction.getNextNode()};
                    builder.SetCurrentDebugLocation(instruction.getDebugLoc());
                    builder.CreateCall(&hook, getLoadStorePointerOperand(&instruction));
                }
        }
    }
}
