// SPDX-License-Identifier: MPL-2.0

#include "Body.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <utility>

namespace alpaka::loops
{
    namespace
    {
        constexpr StringLiteral sharedTag = "alpaka.shared";

        //! The block's state is the function's first argument, and nothing changes it.
        bool readsOnlyState(Instruction const& instruction)
        {
            auto const* const load = dyn_cast<LoadInst>(&instruction);
            return load != nullptr && load->isSimple()
                && getUnderlyingObject(load->getPointerOperand()) == load->getFunction()->getArg(0);
        }

        bool isHoistable(Instruction const& instruction, Blocks const& blocks)
        {
            return markerOf(&instruction) == Marker::None
                && (!instruction.mayReadOrWriteMemory() || readsOnlyState(instruction))
                && all_of(instruction.operands(), [&](Value const* operand) { return isInvariant(operand, blocks); })
                && isSafeToSpeculativelyExecute(&instruction);
        }

        //! Drops what the phis of a copy had from the blocks that were not copied.
        void prunePhis(BasicBlock& copy, SmallPtrSetImpl<BasicBlock*> const& copied)
        {
            for(PHINode& phi : copy.phis())
                phi.removeIncomingValueIf([&](unsigned i) { return !copied.contains(phi.getIncomingBlock(i)); }, false);
        }

        bool foldTrivialPhis(BasicBlock& block)
        {
            bool hasFolded = false;
            for(PHINode& phi : make_early_inc_range(block.phis()))
                if(Value* const only = phi.hasConstantValue())
                {
                    phi.replaceAllUsesWith(only);
                    phi.eraseFromParent();
                    hasFolded = true;
                }
            return hasFolded;
        }
    }

    Blocks Body::blocks() const
    {
        return blocksFrom(entry, [&](BasicBlock* block) { return block == exit; });
    }

    SmallVector<CallInst*> Body::callsOf(function_ref<bool(Marker)> isWanted) const
    {
        SmallVector<CallInst*> calls;
        for(BasicBlock* const block : blocks())
            for(Instruction& instruction : *block)
                if(Marker const marker = markerOf(&instruction); marker != Marker::None && isWanted(marker))
                    calls.push_back(cast<CallInst>(&instruction));
        return calls;
    }

    SmallVector<CallInst*> Body::callsOf(Marker marker) const
    {
        return callsOf([=](Marker other) { return other == marker; });
    }

    void Body::substitute(Marker marker, function_ref<Value*(IRBuilder<>&)> build) const
    {
        for(CallInst* const call : callsOf(marker))
        {
            IRBuilder<> builder{call};
            call->replaceAllUsesWith(build(builder));
            call->eraseFromParent();
        }
    }

    void Body::hoistInvariants() const
    {
        auto const own = blocks();
        for(BasicBlock* const block : own)
            for(Instruction& instruction : make_early_inc_range(*block))
                if(isHoistable(instruction, own))
                {
                    instruction.moveBefore(*preheader, preheader->getTerminator()->getIterator());
                    instruction.dropUBImplyingAttrsAndMetadata();
                    instruction.updateLocationAfterHoist();
                }
    }

    BasicBlock* Body::prependBlock(Twine const& name)
    {
        BasicBlock* const first = createBlock(name);
        IRBuilder<>{first}.CreateBr(entry);
        preheader->getTerminator()->replaceSuccessorWith(entry, first);
        entry = first;
        return first;
    }

    BasicBlock* Body::createBlock(Twine const& name) const
    {
        return BasicBlock::Create(exit->getContext(), name, exit->getParent(), exit);
    }

    bool isInvariant(Value const* value, Blocks const& blocks)
    {
        auto const* const instruction = dyn_cast<Instruction>(value);
        return instruction == nullptr
            || (!isPrivateMemory(value) && !blocks.contains(const_cast<BasicBlock*>(instruction->getParent())));
    }

    AllocaInst* markShared(AllocaInst* memory)
    {
        memory->setMetadata(sharedTag, MDNode::get(memory->getContext(), {}));
        return memory;
    }

    bool isPrivateMemory(Value const* value)
    {
        auto const* const memory = dyn_cast<AllocaInst>(value);
        return memory != nullptr && !memory->hasMetadata(sharedTag);
    }

    Blocks blocksFrom(BasicBlock* first, function_ref<bool(BasicBlock*)> isEnd)
    {
        SmallVector<BasicBlock*> postOrder;
        SmallPtrSet<BasicBlock*, 16> seen{first};
        SmallVector<std::pair<BasicBlock*, unsigned>> path{{first, 0}};
        while(!path.empty())
        {
            auto& [block, visited] = path.back();
            if(visited == succ_size(block))
                postOrder.push_back(path.pop_back_val().first);
            else if(BasicBlock* const next = block->getTerminator()->getSuccessor(visited++);
                    !isEnd(next) && seen.insert(next).second)
                path.emplace_back(next, 0);
        }
        return {postOrder.rbegin(), postOrder.rend()};
    }

    Blocks blocksBefore(ArrayRef<BasicBlock*> last, Blocks const& within, function_ref<bool(BasicBlock*)> isEnd)
    {
        Blocks found{last.begin(), last.end()};
        for(unsigned i = 0; i != found.size(); ++i)
            for(BasicBlock* const earlier : predecessors(found[i]))
                if(within.contains(earlier) && !(isEnd && isEnd(earlier)))
                    found.insert(earlier);
        return found;
    }

    Blocks blocksThatGoOn(Function& function)
    {
        Blocks const all = blocksFrom(&function.getEntryBlock(), [](BasicBlock* block) { return block->isEHPad(); });
        auto const goesOn = [](Instruction const& own) { return isa<ReturnInst>(own) || isCut(markerOf(&own)); };
        return blocksBefore(
            to_vector(make_filter_range(all, [&](BasicBlock* block) { return any_of(*block, goesOn); })), all);
    }

    BasicBlock* copyBlocks(Blocks const& blocks, ValueToValueMapTy& copies)
    {
        SmallVector<BasicBlock*> made;
        for(BasicBlock* const block : blocks)
        {
            made.push_back(CloneBasicBlock(block, copies, "", block->getParent()));
            copies[block] = made.back();
        }
        remapInstructionsInBlocks(made, copies);

        SmallPtrSet<BasicBlock*, 16> const copied{made.begin(), made.end()};
        for(BasicBlock* const copy : made)
            prunePhis(*copy, copied);
        for(bool hasFolded = true; std::exchange(hasFolded, false);)
            for(BasicBlock* const copy : made)
                hasFolded |= foldTrivialPhis(*copy);
        return made.front();
    }
}
