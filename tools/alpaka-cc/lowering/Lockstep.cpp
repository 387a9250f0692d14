// SPDX-License-Identifier: MPL-2.0

#include "Lockstep.hpp"

#include "BackEdges.hpp"
#include "Calls.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace alpaka::lowering
{
    namespace
    {
        bool isMeeting(Instruction const& instruction)
        {
            return calleeOf(instruction) == engine::meet;
        }

        void meetBefore(Instruction& instruction)
        {
            IRBuilder<> builder{&instruction};
            callEngine(builder, engine::meet, builder.getVoidTy(), builder.getInt32(0));
        }

        bool mayWriteForOthers(Instruction const& instruction)
        {
            if(auto const* const store = dyn_cast<StoreInst>(&instruction))
                return !isLocal(store->getPointerOperand());
            return !isa<LoadInst>(instruction) && !instruction.isLifetimeStartOrEnd() && instruction.mayWriteToMemory();
        }

        //! The instruction that runs just before, if there is only one such.
        Instruction* solePredecessorOf(Instruction& instruction)
        {
            if(Instruction* const previous = instruction.getPrevNode())
                return isa<PHINode>(previous) ? nullptr : previous;
            BasicBlock* const before = instruction.getParent()->getSinglePredecessor();
            return before != nullptr ? before->getTerminator() : nullptr;
        }

        //! A load needs a meeting since the last store of any lane. The earliest place for it lies outside the most
        //! branches, and only a meeting of all lanes lets the kernel run as loops.
        void meetBeforeLoad(Instruction& load)
        {
            Instruction* place = &load;
            while(Instruction* const previous = solePredecessorOf(*place))
            {
                if(is_contained({engine::meet, engine::barrier, engine::countTrue}, calleeOf(*previous)))
                    return;
                if(mayWriteForOthers(*previous) || isa<AllocaInst>(previous))
                    break;
                place = previous;
            }
            meetBefore(*place);
        }

        void number(Function& function, Functions& visited, unsigned& count)
        {
            if(!visited.insert(&function).second)
                return;
            // The lanes in a function that was not inlined must go on before those that have skipped its call.
            for(Instruction& instruction : instructions(function))
                if(auto const* const call = dyn_cast<CallBase>(&instruction); call && call->getCalledFunction())
                    number(*call->getCalledFunction(), visited, count);
            for(Instruction& instruction : instructions(function))
                if(isMeeting(instruction) || calleeOf(instruction) == engine::activeMask)
                    instruction.setOperand(0, ConstantInt::get(instruction.getOperand(0)->getType(), ++count));
        }
    }

    void keepLanesInStep(Function& function)
    {
        auto const accesses = instructionsWhere(function, isVolatileAccess);
        if(accesses.empty())
            return;
        for(Instruction* const access : accesses)
            if(isa<StoreInst>(access))
            {
                meetBefore(*access);
                meetBefore(*access->getNextNode());
            }
        for(Instruction* const access : accesses)
            if(isa<LoadInst>(access))
                meetBeforeLoad(*access);

        // A lane that skips the rest of an iteration must not begin the next.
        for(BasicBlock* const latch : addLatches(function, [](Cycle const& loop) { return contains(loop, isMeeting); }))
            meetBefore(*latch->getTerminator());
    }

    void numberMeetings(Module& module)
    {
        Functions visited;
        unsigned count = 0;
        for(Function& function : module)
            number(function, visited, count);
    }
}
