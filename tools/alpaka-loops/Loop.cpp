// SPDX-License-Identifier: MPL-2.0

#include "Loop.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/CFG.h>

namespace alpaka::loops
{
    namespace
    {
        constexpr StringLiteral threadsProperty = "alpaka.loop.threads";
        constexpr StringLiteral noUnrollingProperty = "llvm.loop.unroll.disable";

        //! Threads share the local variables that live across no cut, as they run one after the other.
        bool carriesDependence(Instruction const& instruction)
        {
            return ordersThreads(instruction) || any_of(instruction.operands(), isPrivateMemory);
        }
    }

    CountedLoop CountedLoop::around(Body body, Value* first, Value* end, unsigned step)
    {
        BasicBlock* const latch = body.createBlock("threads.next");
        for(BasicBlock* const block : body.blocks())
            block->getTerminator()->replaceSuccessorWith(body.exit, latch);
        BasicBlock* const entry = body.entry;
        BasicBlock* const header = body.prependBlock("threads");
        BasicBlock* const guard = body.prependBlock("threads.any");

        guard->getTerminator()->eraseFromParent();
        IRBuilder<> builder{guard};
        builder.CreateCondBr(builder.CreateICmpULT(first, end), header, body.exit);

        builder.SetInsertPoint(header->getTerminator());
        PHINode* const index = builder.CreatePHI(first->getType(), 2, "thread");
        builder.SetInsertPoint(latch);
        Value* const next = builder.CreateAdd(index, builder.getInt32(step), "", true, true);
        builder.CreateCondBr(builder.CreateICmpULT(next, end), header, body.exit);
        index->addIncoming(first, guard);
        index->addIncoming(next, latch);
        return {{header, entry, latch}, index};
    }

    void CountedLoop::markAsThreads() const
    {
        LLVMContext& context = index->getContext();
        auto const property = [&](StringRef name, auto*... values)
        { return MDNode::get(context, {MDString::get(context, name), values...}); };
        SmallVector<MDNode*> properties{property(threadsProperty), property(noUnrollingProperty)};

        Blocks const blocks = body.blocks();
        if(none_of(blocks, [](BasicBlock* block) { return any_of(*block, carriesDependence); }))
        {
            MDNode* const accesses = MDNode::getDistinct(context, {});
            properties.push_back(property("llvm.loop.parallel_accesses", accesses));
            for(BasicBlock* const block : blocks)
                for(Instruction& access : *block)
                    if(isa<LoadInst, StoreInst>(access))
                        access.setMetadata(
                            LLVMContext::MD_access_group,
                            uniteAccessGroups(access.getMetadata(LLVMContext::MD_access_group), accesses));
        }
        body.exit->getTerminator()->setMetadata(
            LLVMContext::MD_loop, makePostTransformationMetadata(context, nullptr, {}, properties));
    }

    void allowUnrolling(Function& function)
    {
        for(BasicBlock& block : function)
            if(MDNode* const loop = block.getTerminator()->getMetadata(LLVMContext::MD_loop);
               findOptionMDForLoopID(loop, threadsProperty) != nullptr)
                block.getTerminator()->setMetadata(
                    LLVMContext::MD_loop,
                    makePostTransformationMetadata(function.getContext(), loop, {noUnrollingProperty}, {}));
    }
}
