// SPDX-License-Identifier: MPL-2.0

#include "Crossing.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include <optional>

namespace alpaka::loops
{
    namespace
    {
        constexpr StringLiteral saveTag = "alpaka.save";
        constexpr unsigned maxRecomputedSteps = 24;

        bool isRepeatable(Instruction const& step)
        {
            return !isa<PHINode, FreezeInst, AllocaInst>(step) && !step.isEHPad() && !step.isTerminator()
                && !step.mayReadOrWriteMemory() && !step.mayHaveSideEffects();
        }

        //! Where a use needs its value. For a phi, that is the end of the block before.
        Instruction* placeOf(Use const& use)
        {
            auto* const user = cast<Instruction>(use.getUser());
            auto* const phi = dyn_cast<PHINode>(user);
            return phi != nullptr ? phi->getIncomingBlock(use)->getTerminator() : user;
        }

        SmallVector<Use*> usesInOtherBlocks(Instruction& value)
        {
            SmallVector<Use*> uses;
            for(Use& use : value.uses())
                if(placeOf(use)->getParent() != value.getParent())
                    uses.push_back(&use);
            return uses;
        }

        class Carrier
        {
        public:
            Carrier(Cuts const& cuts, Uniformity const& uniformity)
                : m_cuts(cuts)
                , m_uniformity(uniformity)
                , m_blocks(cuts.body.blocks())
            {
            }

            void run()
            {
                SmallVector<WeakVH> values;
                for(BasicBlock* const block : m_blocks)
                    for(Instruction& value : *block)
                        values.emplace_back(&value);

                // Users come first. Their copies use only uniform values, which then cross in their place.
                for(Value* const value : reverse(values))
                    if(auto* const instruction = cast_or_null<Instruction>(value))
                        recomputeIfCheap(*instruction);
                for(Value* const value : values)
                    if(auto* const instruction = cast_or_null<Instruction>(value))
                        keep(*instruction);
            }

        private:
            using Steps = SmallSetVector<Instruction*, 8>;

            [[nodiscard]] SmallVector<Cut const*> cutsCrossedBy(Instruction& value) const
            {
                SmallVector<BasicBlock*> users;
                for(Use const* const use : usesInOtherBlocks(value))
                    users.push_back(placeOf(*use)->getParent());
                auto const defines = [&](BasicBlock* block) { return block == value.getParent(); };
                SmallVector<Cut const*> crossed;
                for(BasicBlock* const block : blocksBefore(users, m_blocks, defines))
                    if(Cut const* const cut = m_cuts.meetingIn(block))
                        crossed.push_back(cut);
                return crossed;
            }

            //! Lists, operands first, the steps that compute a value from indices and uniform values, if they are few.
            bool findSteps(Value* value, Steps& steps, unsigned depth = 0) const
            {
                auto* const step = dyn_cast<Instruction>(value);
                if(step == nullptr || isa<AllocaInst>(step) || !m_uniformity.varies(step) || steps.contains(step))
                    return true;
                auto const isFound = [&](Value* operand) { return findSteps(operand, steps, depth + 1); };
                return isRepeatable(*step) && depth != maxRecomputedSteps && all_of(step->operands(), isFound)
                    && steps.insert(step) && steps.size() <= maxRecomputedSteps;
            }

            static Value* repeat(Steps const& steps, BasicBlock::iterator place)
            {
                DenseMap<Value*, Value*> copies;
                for(Instruction* const step : steps)
                {
                    Instruction* const copy = step->clone();
                    for(Use& operand : copy->operands())
                        if(Value* const repeated = copies.lookup(operand))
                            operand = repeated;
                    copy->insertInto(place->getParent(), place);
                    copies[step] = copy;
                }
                return copies[steps.back()];
            }

            void recomputeIfCheap(Instruction& value) const
            {
                Steps steps;
                if(!m_uniformity.varies(&value) || cutsCrossedBy(value).empty() || !findSteps(&value, steps))
                    return;
                MapVector<BasicBlock*, SmallVector<Use*>> usesByBlock;
                for(Use* const use : usesInOtherBlocks(value))
                    usesByBlock[placeOf(*use)->getParent()].push_back(use);
                for(auto const& [block, uses] : usesByBlock)
                {
                    auto const isEarlier = [](Use* a, Use* b) { return placeOf(*a)->comesBefore(placeOf(*b)); };
                    Value* const copy = repeat(steps, placeOf(**min_element(uses, isEarlier))->getIterator());
                    for(Use* const use : uses)
                        use->set(copy);
                }
                if(value.use_empty())
                    value.eraseFromParent();
            }

            //! All threads save a uniform value to one place. It is read at the meeting, before any saves it again.
            void keep(Instruction& value) const
            {
                auto const crossed = cutsCrossedBy(value);
                if(crossed.empty())
                    return;
                Function& function = *value.getFunction();
                std::optional<ThreadArray> array;
                AllocaInst* scalar = nullptr;
                if(m_uniformity.varies(&value))
                    array.emplace(function, m_cuts.group, value.getType(), value.getName());
                else
                    scalar = createScalar(function, value.getType(), value.getName());

                SSAUpdater definitions;
                definitions.Initialize(value.getType(), value.getName());
                definitions.AddAvailableValue(value.getParent(), &value);
                for(Cut const* const cut : crossed)
                {
                    IRBuilder<> builder{cut->arrival->getTerminator()};
                    StoreInst* const save = array ? array->store(builder, &value) : builder.CreateStore(&value, scalar);
                    save->setMetadata(saveTag, MDNode::get(value.getContext(), {}));
                    BasicBlock* const block = array ? cut->departure : cut->meeting;
                    builder.SetInsertPoint(block, block->begin());
                    definitions.AddAvailableValue(
                        block, array ? array->load(builder) : builder.CreateLoad(value.getType(), scalar));
                }
                for(Use* const use : usesInOtherBlocks(value))
                    definitions.RewriteUseAfterInsertions(*use);
            }

            Cuts const& m_cuts;
            Uniformity const& m_uniformity;
            Blocks m_blocks;
        };

        bool isIdleSave(Instruction const& instruction)
        {
            if(!instruction.hasMetadata(saveTag))
                return false;
            auto const& save = cast<StoreInst>(instruction);
            auto const* const load = dyn_cast<LoadInst>(save.getValueOperand());
            return load != nullptr
                && getUnderlyingObject(load->getPointerOperand()) == getUnderlyingObject(save.getPointerOperand());
        }
    }

    void foldRepeatedComputations(Body const& body)
    {
        for(BasicBlock* const block : body.blocks())
            for(PHINode* const phi : to_vector(make_pointer_range(block->phis())))
            {
                auto const* const first = dyn_cast<Instruction>(phi->getIncomingValue(0));
                auto const isSame = [&](Value const* other)
                { return isa<Instruction>(other) && first->isIdenticalTo(cast<Instruction>(other)); };
                if(first == nullptr || !isRepeatable(*first) || !all_of(phi->incoming_values(), isSame))
                    continue;
                Instruction* const copy = first->clone();
                copy->dropUnknownNonDebugMetadata();
                copy->insertInto(block, block->getFirstInsertionPt());
                phi->replaceAllUsesWith(copy);
                phi->eraseFromParent();
            }
    }

    void carryValuesAcross(Cuts const& cuts, Uniformity const& uniformity)
    {
        Carrier{cuts, uniformity}.run();
    }

    void dropIdleSaves(Body const& region)
    {
        for(BasicBlock* const block : region.blocks())
            for(Instruction& instruction : make_early_inc_range(*block))
                if(isIdleSave(instruction))
                    instruction.eraseFromParent();
                else
                    instruction.setMetadata(saveTag, nullptr);
    }
}
