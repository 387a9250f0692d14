// SPDX-License-Identifier: MPL-2.0

#include "Calls.hpp"

#include <llvm/IR/InstIterator.h>

namespace alpaka::lowering
{
    SmallVector<Instruction*> instructionsWhere(Function& function, function_ref<bool(Instruction const&)> isWanted)
    {
        return to_vector(make_pointer_range(make_filter_range(instructions(function), isWanted)));
    }

    Functions functionsReaching(Module const& module, function_ref<bool(Instruction const&)> isWanted)
    {
        auto const reaching = [&](function_ref<bool(Instruction const&)> isGoal)
        {
            Functions direct;
            for(Function const& function : module)
                if(any_of(instructions(function), isGoal))
                    direct.insert(&function);
            return loops::withCallers(std::move(direct));
        };
        Functions byName = reaching(isWanted);
        if(none_of(byName, [](Function const* function) { return function->hasAddressTaken(); }))
            return byName;
        return reaching(
            [&](Instruction const& instruction)
            {
                auto const* const call = dyn_cast<CallBase>(&instruction);
                return isWanted(instruction) || (call != nullptr && call->isIndirectCall());
            });
    }

    bool callsOtherFile(Instruction const& instruction)
    {
        auto const* const call = dyn_cast<CallBase>(&instruction);
        Function const* const callee = call != nullptr ? call->getCalledFunction() : nullptr;
        return callee != nullptr && callee->isDeclaration() && !isNative(*callee);
    }

    bool isVolatileAccess(Instruction const& instruction)
    {
        Value const* const address = getLoadStorePointerOperand(&instruction);
        return address != nullptr && instruction.isVolatile() && !isLocal(address);
    }

    bool concernsOtherThreads(Instruction const& instruction)
    {
        return instruction.isAtomic() || isVolatileAccess(instruction)
            || is_contained({engine::activeMask, engine::fence, engine::pause, engine::cycles}, calleeOf(instruction));
    }
}
