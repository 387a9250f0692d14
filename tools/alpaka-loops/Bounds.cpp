// SPDX-License-Identifier: MPL-2.0

#include "Bounds.hpp"

#include "Affine.hpp"

#include <llvm/IR/PatternMatch.h>

#include <numeric>
#include <optional>
#include <utility>

namespace alpaka::loops
{
    namespace
    {
        //! A larger body gains too little to be compiled twice.
        constexpr unsigned maxSplitInstructions = 300;

        //! `test` has the value `isTrueBelow` while `offset + index` is less than `limit`, or no more than it.
        struct Bound
        {
            ICmpInst* test;
            Value* offset;
            Value* limit;
            ICmpInst::Predicate isBelow;
            bool isTrueBelow;
        };

        std::optional<Bound> boundOf(ICmpInst& test, AffineValues& affine)
        {
            bool const isSwapped = affine.isInvariant(test.getOperand(0));
            Value* const limit = test.getOperand(isSwapped ? 0 : 1);
            auto const predicate = isSwapped ? test.getSwappedPredicate() : test.getPredicate();
            bool const isUsable
                = affine.isInvariant(limit) && (test.isRelational() || match(limit, PatternMatch::m_Zero()));
            Value* const offset = isUsable ? affine.offsetOf(test.getOperand(isSwapped ? 1 : 0)) : nullptr;
            if(offset == nullptr)
                return std::nullopt;
            if(test.isEquality())
                return Bound{&test, offset, limit, ICmpInst::ICMP_ULE, predicate == ICmpInst::ICMP_EQ};
            bool const isLess = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
            return Bound{&test, offset, limit, isLess ? predicate : ICmpInst::getInversePredicate(predicate), isLess};
        }

        std::optional<Bound> firstBound(Blocks const& blocks, AffineValues& affine)
        {
            for(BasicBlock* const block : blocks)
                if(auto* const branch = dyn_cast<BranchInst>(block->getTerminator());
                   branch != nullptr && branch->isConditional())
                    if(auto* const test = dyn_cast<ICmpInst>(branch->getCondition()))
                        if(auto const bound = boundOf(*test, affine))
                            return bound;
            return std::nullopt;
        }

        //! How many of the first `count` indices lie below the bound. The test may never run, so its operands may be
        //! poison.
        Value* countBelow(Bound const& bound, Value* count, IRBuilder<>& builder)
        {
            auto const frozen
                = [&](Value* value) { return isa<ConstantInt>(value) ? value : builder.CreateFreeze(value); };
            Value* const offset = frozen(bound.offset);
            Value* const limit = frozen(bound.limit);
            auto const atMostCount = [&](Value* number)
            {
                Value* const most = builder.CreateZExt(count, number->getType());
                return builder.CreateSelect(builder.CreateICmpULT(number, most), number, most);
            };
            Value* below = atMostCount(builder.CreateSub(limit, offset));
            if(ICmpInst::isLE(bound.isBelow))
                below = atMostCount(builder.CreateAdd(below, ConstantInt::get(below->getType(), 1)));
            return builder.CreateSelect(
                builder.CreateICmp(bound.isBelow, offset, limit),
                builder.CreateTrunc(below, count->getType()),
                builder.getInt32(0));
        }

        void settle(Value* test, bool outcome)
        {
            test->replaceAllUsesWith(ConstantInt::getBool(test->getContext(), outcome));
        }
    }

    SmallVector<Stretch, 2> splitAtBound(Body const& body, Marker index, Value* count)
    {
        IRBuilder<> builder{body.preheader->getTerminator()};
        Blocks const blocks = body.blocks();
        auto const* const constantCount = dyn_cast<ConstantInt>(count);
        AffineValues affine{
            body,
            index,
            constantCount != nullptr ? static_cast<unsigned>(PowerOf2Ceil(constantCount->getZExtValue()))
                                     : maxBlockThreads};
        auto const size = std::accumulate(
            blocks.begin(),
            blocks.end(),
            std::size_t{0},
            [](std::size_t sum, BasicBlock* block) { return sum + block->size(); });
        auto const bound = size <= maxSplitInstructions ? firstBound(blocks, affine) : std::nullopt;
        if(!bound)
            return {{body, builder.getInt32(0), count}};

        Value* const middle = countBelow(*bound, count, builder);
        BasicBlock* const between = body.createBlock("bound");
        ValueToValueMapTy copies;
        Body const upper{between, copyBlocks(blocks, copies), body.exit};
        IRBuilder<>{between}.CreateBr(upper.entry);
        for(BasicBlock* const block : blocks)
            block->getTerminator()->replaceSuccessorWith(body.exit, between);

        if(affine.cannotWrap(bound->offset))
            settle(copies[bound->test], !bound->isTrueBelow);
        settle(bound->test, bound->isTrueBelow);
        return {{{body.preheader, body.entry, between}, builder.getInt32(0), middle}, {upper, middle, count}};
    }
}
