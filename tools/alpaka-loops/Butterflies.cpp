// SPDX-License-Identifier: MPL-2.0

#include "Butterflies.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <optional>

namespace alpaka::loops
{
    namespace
    {
        using namespace PatternMatch;

        //! A vector whose lane `i` is `(start + i) ^ flips`. Both `start` and the flips' upper bits only choose a run.
        struct Butterfly
        {
            Value* start; //!< A multiple of the number of lanes.
            std::uint64_t flips; //!< Less than the number of lanes.
        };

        class Matcher
        {
        public:
            Matcher(IRBuilder<>& builder, unsigned lanes) : m_builder(builder), m_lanes(lanes)
            {
            }

            //! The start is computed anew, since a lane that is masked off may be poison.
            std::optional<Butterfly> butterflyOf(Value* vector, unsigned depth = 6)
            {
                if(auto const flips = flipsOfConstant(vector))
                    return Butterfly{
                        m_builder.CreateXor(m_builder.CreateExtractElement(vector, std::uint64_t{0}), *flips), *flips};
                if(isCounter(vector))
                    return Butterfly{m_builder.CreateExtractElement(vector, std::uint64_t{0}), 0};
                auto* const step = dyn_cast<Instruction>(vector);
                if(depth == 0 || !isa_and_present<BinaryOperator, TruncInst, ZExtInst, SExtInst>(step)
                   || step->getType()->getScalarSizeInBits() < 16)
                    return std::nullopt;
                auto const inner = butterflyOf(step->getOperand(0), depth - 1);
                if(!inner)
                    return std::nullopt;
                if(auto const* const conversion = dyn_cast<CastInst>(step))
                    return Butterfly{
                        m_builder.CreateCast(conversion->getOpcode(), inner->start, step->getType()->getScalarType()),
                        inner->flips};

                APInt const* constant = nullptr;
                if(!match(step->getOperand(1), m_APInt(constant)))
                    return std::nullopt;
                auto const low = constant->getZExtValue() % m_lanes;
                auto const kind = cast<BinaryOperator>(step)->getOpcode();
                bool const keepsLanes = (kind == Instruction::And && low == m_lanes - 1)
                                     || (is_contained({Instruction::Add, Instruction::Or}, kind) && low == 0);
                if(kind != Instruction::Xor && !keepsLanes)
                    return std::nullopt;
                return Butterfly{
                    m_builder.CreateBinOp(kind, inner->start, m_builder.getInt(*constant - low)),
                    kind == Instruction::Xor ? inner->flips ^ low : inner->flips};
            }

        private:
            //! Whether it starts as consecutive numbers from a multiple of the lanes, and grows by such multiples.
            [[nodiscard]] bool isCounter(Value* vector) const
            {
                auto const* const counter = dyn_cast<PHINode>(vector);
                auto const isStartOrStep = [&](Value* incoming)
                {
                    APInt const* step = nullptr;
                    return match(incoming, m_Add(m_Specific(vector), m_APInt(step))) ? step->urem(m_lanes) == 0
                                                                                     : flipsOfConstant(incoming) == 0;
                };
                return counter != nullptr && all_of(counter->incoming_values(), isStartOrStep);
            }

            [[nodiscard]] std::optional<std::uint64_t> flipsOfConstant(Value* vector) const
            {
                auto const* const numbers = dyn_cast<ConstantDataVector>(vector);
                auto const follows = [&](unsigned lane)
                { return numbers->getElementAsInteger(lane) == (numbers->getElementAsInteger(0) ^ lane); };
                if(numbers == nullptr || !all_of(seq(m_lanes), follows))
                    return std::nullopt;
                return numbers->getElementAsInteger(0) % m_lanes;
            }

            IRBuilder<>& m_builder;
            unsigned m_lanes;
        };

        void permute(IntrinsicInst& access, bool isGather)
        {
            auto* const type = cast<FixedVectorType>(isGather ? access.getType() : access.getArgOperand(0)->getType());
            auto* const addresses = dyn_cast<GetElementPtrInst>(access.getArgOperand(isGather ? 0 : 1));
            unsigned const lanes = type->getNumElements();
            auto const isVector = [](Value const* operand) { return operand->getType()->isVectorTy(); };
            if(addresses == nullptr || addresses->getResultElementType() != type->getElementType()
               || !isPowerOf2_32(lanes) || any_of(drop_end(addresses->operand_values()), isVector))
                return;

            IRBuilder<> builder{&access};
            auto indices = to_vector_of<Value*>(addresses->indices());
            auto const butterfly = Matcher{builder, lanes}.butterflyOf(indices.back());
            if(!butterfly)
                return;
            indices.back() = butterfly->start;
            Value* const run
                = builder.CreateGEP(addresses->getSourceElementType(), addresses->getPointerOperand(), indices);

            // The permutation is its own inverse.
            auto const order = to_vector(
                map_range(seq(lanes), [&](unsigned lane) { return static_cast<int>(lane ^ butterfly->flips); }));
            auto const flipped = [&](Value* vector) { return builder.CreateShuffleVector(vector, order); };
            unsigned const last = access.arg_size() - 1;
            if(isGather)
                access.replaceAllUsesWith(flipped(builder.CreateMaskedLoad(
                    type, run, Align{}, flipped(access.getArgOperand(last - 1)), flipped(access.getArgOperand(last)))));
            else
                builder.CreateMaskedStore(
                    flipped(access.getArgOperand(0)), run, Align{}, flipped(access.getArgOperand(last)));
            access.eraseFromParent();
        }
    }

    void permuteButterflies(Function& version)
    {
        for(Instruction& instruction : make_early_inc_range(instructions(version)))
            if(auto* const access = dyn_cast<IntrinsicInst>(&instruction);
               access != nullptr
               && is_contained({Intrinsic::masked_gather, Intrinsic::masked_scatter}, access->getIntrinsicID())
               && isa<FixedVectorType>(access->getArgOperand(0)->getType()))
                permute(*access, access->getIntrinsicID() == Intrinsic::masked_gather);
    }
}
