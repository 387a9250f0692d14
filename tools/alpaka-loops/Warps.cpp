// SPDX-License-Identifier: MPL-2.0

#include "Warps.hpp"

#include "Affine.hpp"

#include <llvm/IR/PatternMatch.h>

namespace alpaka::loops
{
    using namespace PatternMatch;

    namespace
    {
        bool isStartOfRow(Value* value, Value* width)
        {
            Value* row = nullptr;
            APInt const* shift = nullptr;
            bool const isProduct = match(value, m_c_Mul(m_Value(row), m_Specific(width)))
                                || (match(value, m_Shl(m_Value(row), m_APInt(shift)))
                                    && match(width, m_SpecificInt(APInt{32, 1}.shl(*shift))));
            return isProduct && markerOf(row) == Marker::Row;
        }

        //! Whether an instruction with this constant as its second operand ignores the low bits of its first.
        bool ignoresLane(Instruction const& instruction, APInt const& constant, unsigned laneBits)
        {
            switch(instruction.getOpcode())
            {
            case Instruction::LShr:
            case Instruction::AShr:
                return constant.uge(laneBits) && !instruction.isExact();
            case Instruction::UDiv:
                return constant.countr_zero() >= laneBits && !instruction.isExact();
            case Instruction::And:
                return constant.countr_zero() >= laneBits;
            case Instruction::ICmp:
            {
                auto const predicate = cast<ICmpInst>(instruction).getPredicate();
                if(ICmpInst::isLT(predicate) || ICmpInst::isGE(predicate))
                    return constant.countr_zero() >= laneBits;
                return ICmpInst::isRelational(predicate) && constant.countr_one() >= laneBits;
            }
            default:
                return false;
            }
        }
    }

    void recogniseRanks(Body const& body, Value* width)
    {
        for(CallInst* const column : body.callsOf(Marker::Column))
            for(User* const sum : column->users())
                if(Value* start = nullptr; match(sum, m_AddLike(m_Specific(column), m_Value(start)))
                                           || match(sum, m_AddLike(m_Value(start), m_Specific(column))))
                    if(IRBuilder<> builder{cast<Instruction>(sum)}; isStartOfRow(start, width))
                        sum->replaceAllUsesWith(createIndex(builder, Marker::Rank));
    }

    void separateWarpFromLane(Body const& body, unsigned lanes)
    {
        body.hoistInvariants();
        AffineValues affine{body, Marker::Lane, lanes};
        for(BasicBlock* const block : body.blocks())
            for(Instruction& instruction : *block)
            {
                APInt const* constant = nullptr;
                if(!isa<BinaryOperator, ICmpInst>(instruction) || !match(instruction.getOperand(1), m_APInt(constant)))
                    continue;
                bool const keepsOnlyLane = instruction.getOpcode() == Instruction::And && constant->ult(lanes);
                if(!keepsOnlyLane && !ignoresLane(instruction, *constant, Log2_32(lanes)))
                    continue;
                Value* const offset = affine.offsetOf(instruction.getOperand(0));
                if(offset == nullptr || !affine.isAligned(offset))
                    continue;
                IRBuilder<> builder{&instruction};
                instruction.setOperand(
                    0,
                    keepsOnlyLane ? builder.CreateZExt(createIndex(builder, Marker::Lane), offset->getType()) : offset);
            }
    }
}
