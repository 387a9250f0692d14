// SPDX-License-Identifier: MPL-2.0

#include "SharedMemory.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

namespace alpaka::lowering
{
    namespace
    {
        bool isSharedVariable(Value const* object)
        {
            return isa<GlobalVariable>(object) && object->getType()->getPointerAddressSpace() == sharedSpace;
        }

        //! Null unless the operand is a constant address within a shared variable.
        GlobalVariable* sharedVariableIn(Value* operand)
        {
            if(!isa<ConstantExpr>(operand))
                return isSharedVariable(operand) ? cast<GlobalVariable>(operand) : nullptr;
            return sharedVariableIn(cast<ConstantExpr>(operand)->getOperand(0));
        }
    }

    bool namesSharedVariable(Instruction const& instruction)
    {
        return any_of(instruction.operands(), [](Use const& use) { return sharedVariableIn(use.get()) != nullptr; });
    }

    bool isInSharedMemory(Value const* address)
    {
        SmallVector<Value const*> objects;
        getUnderlyingObjects(address, objects, nullptr, 0);
        return !objects.empty() && all_of(objects, isSharedVariable);
    }

    void wrapSharedAddresses(Function& function)
    {
        for(Instruction& instruction : instructions(function))
        {
            auto* const address = dyn_cast<GetElementPtrInst>(&instruction);
            if(address == nullptr || !isInSharedMemory(address))
                continue;
            IRBuilder<> builder{address};
            for(Use& index : address->indices())
                if(index->getType()->isIntegerTy(64) && !isa<SExtInst>(index))
                {
                    index = builder.CreateSExt(builder.CreateTrunc(index, builder.getInt32Ty()), index->getType());
                    if(address->hasNoUnsignedWrap())
                        address->setNoWrapFlags(address->getNoWrapFlags().withoutNoUnsignedWrap());
                }
        }
    }

    void poisonSharedVariables(Function& function)
    {
        SmallSetVector<GlobalVariable*, 8> variables;
        for(Instruction& instruction : instructions(function))
            for(Value* const operand : instruction.operand_values())
                if(GlobalVariable* const variable = sharedVariableIn(operand))
                    variables.insert(variable);

        IRBuilder<> builder{&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()};
        for(GlobalVariable* const variable : variables)
            if(!variable->isDeclaration()) // The runtime poisons the dynamic area.
                callEngine(
                    builder,
                    engine::poisonOnce,
                    builder.getVoidTy(),
                    {builder.CreateAddrSpaceCast(variable, builder.getPtrTy()),
                     builder.getInt64(function.getDataLayout().getTypeAllocSize(variable->getValueType()))});
    }
}
