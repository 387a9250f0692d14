// SPDX-License-Identifier: MPL-2.0

#include "Waiting.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/IR/Dominators.h>

namespace alpaka::loops
{
    namespace
    {
        bool hasMarker(BasicBlock const& block, function_ref<bool(Marker)> isWanted)
        {
            return any_of(block, [&](Instruction const& instruction) { return isWanted(markerOf(&instruction)); });
        }

        //! Whether a value follows from the number of the iteration, whatever the memory holds meanwhile.
        bool isCounted(Value* value, Cycle const& loop)
        {
            SmallSetVector<Value*, 8> inputs;
            inputs.insert(value);
            for(unsigned i = 0; i != inputs.size(); ++i)
                if(auto* const input = dyn_cast<Instruction>(inputs[i]);
                   input != nullptr && loop.contains(input->getParent()))
                {
                    bool const isChosenByBranch = isa<PHINode>(input) && input->getParent() != loop.getHeader();
                    if(isChosenByBranch || input->mayReadOrWriteMemory())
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

        bool mayWait(Cycle const& loop, DominatorTree const& dominators)
        {
            auto const polls
                = [](BasicBlock* block) { return hasMarker(*block, [](Marker m) { return m == Marker::Poll; }); };
            if(none_of(loop.blocks(), polls))
                return false;
            if(!loop.isReducible())
                return true;

            auto const latches = to_vector(make_filter_range(
                predecessors(loop.getHeader()), [&](BasicBlock* block) { return loop.contains(block); }));
            auto const runsAlways = [&](BasicBlock* block)
            { return all_of(latches, [&](BasicBlock* latch) { return dominators.dominates(block, latch); }); };
            if(any_of(
                   loop.blocks(), [&](BasicBlock* block) { return hasMarker(*block, isBarrier) && runsAlways(block); }))
                return false;

            auto const exits = [&](BasicBlock* block)
            {
                return any_of(
                    successors(block), [&](BasicBlock* next) { return !loop.contains(next) && !isFailure(*next); });
            };
            auto const counts
                = [&](BasicBlock* block) { return runsAlways(block) && isCounted(block->getTerminator(), loop); };
            auto const exiting = make_filter_range(loop.blocks(), exits);
            return latches.size() != 1 || exiting.empty() || !all_of(exiting, counts);
        }
    }

    Error checkNoThreadWaits(Function& thread)
    {
        DominatorTree const dominators{thread};
        CycleInfo cycles;
        cycles.compute(thread);
        auto loops = to_vector_of<Cycle const*>(cycles.toplevel_cycles());
        while(!loops.empty())
        {
            Cycle const& loop = *loops.pop_back_val();
            if(mayWait(loop, dominators))
                return decline("a loop with an atomic or a fence may wait for another thread");
            append_range(loops, loop.children());
        }
        return Error::success();
    }
}
