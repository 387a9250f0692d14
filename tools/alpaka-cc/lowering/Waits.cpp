// SPDX-License-Identifier: MPL-2.0

#include "Waits.hpp"

#include "../../alpaka-loops/Waiting.hpp"
#include "BackEdges.hpp"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace alpaka::lowering
{
    namespace
    {
        constexpr StringLiteral waitsKey = "alpaka-waits";

        //! Lanes in step count alike, and so give way together.
        constexpr unsigned iterationsPerTurn = 64;

        //! Whether a thread may learn there what others have done meanwhile. An atomic whose result is dropped tells
        //! nothing.
        bool observes(Instruction const& instruction)
        {
            if(isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction))
                return !instruction.use_empty();
            return callsOtherFile(instruction)
                || (concernsOtherThreads(instruction) && calleeOf(instruction) != engine::activeMask);
        }

        //! Such a loop changes nothing, so only another thread can end it.
        bool isIdle(Cycle const& loop)
        {
            return loop.getHeader()->phis().empty()
                && !contains(loop, [](Instruction const& own) { return own.mayWriteToMemory(); });
        }

        //! Looks through the casts by which a value passes a register of inline PTX.
        Value const* uncast(Value const* value)
        {
            return isa<CastInst>(value) ? uncast(cast<CastInst>(value)->getOperand(0)) : value;
        }

        //! Whether the loop repeats only when its compare-and-swap has failed, and then expects what that has found. It
        //! needs no other thread to go on. That is how programs build their own atomics.
        bool onlyRetries(Cycle const& loop)
        {
            BasicBlock const* const latch = find_singleton<BasicBlock>(
                predecessors(loop.getHeader()),
                [&](BasicBlock* block, bool) { return loop.contains(block) ? block : nullptr; });
            auto const* const branch = latch != nullptr ? dyn_cast<BranchInst>(latch->getTerminator()) : nullptr;
            auto const* const test
                = branch != nullptr && branch->isConditional() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
            if(test == nullptr || test->getPredicate() != ICmpInst::ICMP_NE || loop.contains(branch->getSuccessor(1)))
                return false;

            auto const retries = [&](Value const* expected, Value const* found)
            {
                auto const* const carried = dyn_cast<PHINode>(expected);
                auto const* const part = dyn_cast<ExtractValueInst>(found);
                auto const* const swap
                    = part != nullptr ? dyn_cast<AtomicCmpXchgInst>(part->getAggregateOperand()) : nullptr;
                return carried != nullptr && carried->getParent() == loop.getHeader() && swap != nullptr
                    && uncast(swap->getCompareOperand()) == carried
                    && uncast(carried->getIncomingValueForBlock(latch)) == found;
            };
            Value const* const left = uncast(test->getOperand(0));
            Value const* const right = uncast(test->getOperand(1));
            return retries(left, right) || retries(right, left);
        }

        void giveWayIn(BasicBlock& latch)
        {
            IRBuilder<> builder{&latch.getParent()->getEntryBlock().front()};
            Value* const iterations = builder.CreateAlloca(builder.getInt32Ty());
            builder.CreateStore(builder.getInt32(0), iterations);

            builder.SetInsertPoint(latch.getTerminator());
            Value* const count
                = builder.CreateAdd(builder.CreateLoad(builder.getInt32Ty(), iterations), builder.getInt32(1));
            builder.CreateStore(count, iterations);
            Value* const isDue = builder.CreateIsNull(builder.CreateURem(count, builder.getInt32(iterationsPerTurn)));
            builder.SetInsertPoint(SplitBlockAndInsertIfThen(isDue, latch.getTerminator(), false));
            callEngine(builder, engine::wait, builder.getVoidTy(), siteOf(builder));
        }
    }

    void giveWayInWaits(Module& module, bool isChecked)
    {
        Functions const observers = functionsReaching(module, observes);
        bool const hasObserverByPointer = any_of(observers, [](Function const* any) { return any->hasAddressTaken(); });
        auto const mayObserve = [&](Instruction const& instruction)
        {
            auto const* const call = dyn_cast<CallBase>(&instruction);
            if(call != nullptr && call->isIndirectCall())
                return hasObserverByPointer;
            return observes(instruction) || (call != nullptr && observers.contains(call->getCalledFunction()));
        };

        for(Function& function : module)
        {
            if(function.isDeclaration())
                continue;
            DominatorTree const dominators{function};
            auto const needsTurns = [&](Cycle const& loop)
            {
                bool const waits
                    = isIdle(loop)
                   || (contains(loop, mayObserve) && !loops::isCounted(loop, dominators) && !onlyRetries(loop));
                if(waits)
                    function.addFnAttr(waitsKey);
                return isChecked ? isIdle(loop) : waits;
            };
            for(BasicBlock* const latch : addLatches(function, needsTurns))
                giveWayIn(*latch);
        }
    }

    Functions functionsThatMayWait(Module const& module)
    {
        return functionsReaching(
            module,
            [](Instruction const& instruction)
            { return instruction.getFunction()->hasFnAttribute(waitsKey) || callsOtherFile(instruction); });
    }
}
