// SPDX-License-Identifier: MPL-2.0

#include "Waiting.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>

namespace alpaka::loops
{
    namespace
    {
        bool readsConstant(Instruction const& instruction)
        {
            auto const* const load = dyn_cast<LoadInst>(&instruction);
            auto const* const variable
                = load != nullptr ? dyn_cast<GlobalVariable>(getUnderlyingObject(load->getPointerOperand())) : nullptr;
            return variable != nullptr && variable->isConstant() && load->isSimple();
        }

        //! Whether a value follows from the number of the iteration, whatever the memory holds meanwhile.
        bool followsFromIteration(Value* value, Cycle const& loop)
        {
            SmallSetVector<Value*, 8> inputs;
            inputs.insert(value);
            for(unsigned i = 0; i != inputs.size(); ++i)
                if(auto* const input = dyn_cast<Instruction>(inputs[i]);
                   input != nullptr && loop.contains(input->getParent()))
                {
                    bool const isChosenByBranch = isa<PHINode>(input) && input->getParent() != loop.getHeader();
                    if(isChosenByBranch || (input->mayReadOrWriteMemory() && !readsConstant(*input)))
                        return false;
                    inputs.insert(input->value_op_begin(), input->value_op_end());
                }
            return true;
        }

        //! Whether a thread goes there only to throw or to trap.
        bool isFailure(BasicBlock const& block)
        {
            auto const* const call = dyn_cast<InvokeInst>(block.getTerminator());
            return block.isEHPad() || isa<UnreachableInst>(block.getTerminator())
                || (call != nullptr && call->doesNotReturn());
        }

        auto latchesOf(Cycle const& loop)
        {
            return to_vector(make_filter_range(
                predecessors(loop.getHeader()), [&](BasicBlock* block) { return loop.contains(block); }));
        }

        bool runsAlways(BasicBlock* block, Cycle const& loop, DominatorTree const& dominators)
        {
            return loop.isReducible()
                && all_of(latchesOf(loop), [&](BasicBlock* latch) { return dominators.dominates(block, latch); });
        }

        bool mayWait(Cycle const& loop, DominatorTree const& dominators, Polls polls)
        {
            auto const hasPoll = [&](BasicBlock* block) { return any_of(*block, polls); };
            auto const letsOthersRun = [&](BasicBlock* block)
            { return hasMarker(*block, isBarrier) && runsAlways(block, loop, dominators); };
            return any_of(loop.blocks(), hasPoll) && none_of(loop.blocks(), letsOthersRun)
                && !isCounted(loop, dominators);
        }
    }

    bool isCounted(Cycle const& loop, DominatorTree const& dominators)
    {
        auto const exits = [&](BasicBlock* block)
        {
            return any_of(
                successors(block), [&](BasicBlock* next) { return !loop.contains(next) && !isFailure(*next); });
        };
        auto const counts = [&](BasicBlock* block)
        { return runsAlways(block, loop, dominators) && followsFromIteration(block->getTerminator(), loop); };
        auto const exiting = make_filter_range(loop.blocks(), exits);
        return latchesOf(loop).size() == 1 && !exiting.empty() && all_of(exiting, counts);
    }

    bool isLocal(Value const* address)
    {
        return isa<AllocaInst>(getUnderlyingObject(address, 0));
    }

    bool readsOthersMemory(Instruction const& instruction)
    {
        auto const* const load = dyn_cast<LoadInst>(&instruction);
        return load != nullptr && !isLocal(load->getPointerOperand());
    }

    Error checkNoLoopWaits(Function& function, Polls polls)
    {
        DominatorTree const dominators{function};
        CycleInfo cycles;
        cycles.compute(function);
        auto loops = to_vector_of<Cycle const*>(cycles.toplevel_cycles());
        while(!loops.empty())
        {
            Cycle const& loop = *loops.pop_back_val();
            if(mayWait(loop, dominators, polls))
                return decline("a loop with an atomic, a fence or a volatile read may wait for another thread");
            append_range(loops, loop.children());
        }
        return Error::success();
    }
}
