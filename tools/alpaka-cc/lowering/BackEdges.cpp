// SPDX-License-Identifier: MPL-2.0

#include "BackEdges.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace alpaka::lowering
{
    SmallVector<BasicBlock*> addLatches(Function& function, function_ref<bool(Cycle const&)> isWanted)
    {
        DenseMap<BasicBlock const*, unsigned> positions;
        for(auto const [position, block] : enumerate(function))
            positions[&block] = static_cast<unsigned>(position);
        auto const isEarlier = [&](BasicBlock* a, BasicBlock* b) { return positions.lookup(a) < positions.lookup(b); };

        CycleInfo cycles;
        cycles.compute(function);
        auto loops = to_vector_of<Cycle const*>(cycles.toplevel_cycles());
        for(std::size_t i = 0; i != loops.size(); ++i)
            append_range(loops, loops[i]->children());
        erase_if(loops, [&](Cycle const* loop) { return !isWanted(*loop); });

        // Outer loops come first, so that an inner one's latch ends up before theirs.
        SmallVector<BasicBlock*> latches;
        for(Cycle const* const loop : loops)
        {
            SmallSetVector<BasicBlock*, 4> sources;
            for(BasicBlock* const source : predecessors(loop->getHeader()))
                if(loop->contains(source))
                    sources.insert(source);
            BasicBlock* const latch = SplitBlockPredecessors(loop->getHeader(), sources.getArrayRef(), ".latch");
            latch->moveAfter(*max_element(loop->blocks(), isEarlier));
            latch->getTerminator()->setDebugLoc(sources.front()->getTerminator()->getDebugLoc());
            for(BasicBlock* const source : sources)
                if(MDNode* const hints = source->getTerminator()->getMetadata(LLVMContext::MD_loop))
                    latch->getTerminator()->setMetadata(LLVMContext::MD_loop, hints);
            latches.push_back(latch);
        }
        return latches;
    }

    bool contains(Cycle const& loop, function_ref<bool(Instruction const&)> isWanted)
    {
        return any_of(loop.blocks(), [&](BasicBlock const* block) { return any_of(*block, isWanted); });
    }
}
