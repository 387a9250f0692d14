// SPDX-License-Identifier: MPL-2.0

#include "Affine.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include <utility>

namespace alpaka::loops
{
    AffineValues::AffineValues(Body const& body, Marker index, unsigned limit)
        : m_blocks(body.blocks())
        , m_index(index)
        , m_indexBits(Log2_32(limit))
        , m_layout(body.entry->getDataLayout())
        , m_preheader(body.preheader->getTerminator())
    {
    }

    Value* AffineValues::offsetOf(Value* value)
    {
        using namespace PatternMatch;
        if(!value->getType()->isIntegerTy() || value->getType()->getIntegerBitWidth() < 32 || isInvariant(value))
            return nullptr;
        if(markerOf(value) == m_index)
            return Constant::getNullValue(value->getType());

        Value* left = nullptr;
        Value* right = nullptr;
        if(match(value, m_AddLike(m_Value(left), m_Value(right))))
        {
            if(isInvariant(left))
                std::swap(left, right);
            Value* const offset = isInvariant(right) ? offsetOf(left) : nullptr;
            if(offset == nullptr)
                return nullptr;
            return match(offset, m_Zero()) ? right : m_preheader.CreateAdd(offset, right);
        }
        if(isa<ZExtInst, SExtInst, TruncInst>(value))
        {
            auto* const conversion = cast<CastInst>(value);
            if(Value* const offset = offsetOf(conversion->getOperand(0)); offset != nullptr && cannotWrap(offset))
                return m_preheader.CreateCast(conversion->getOpcode(), offset, value->getType());
        }
        return nullptr;
    }

    bool AffineValues::isAligned(Value const* offset) const
    {
        return computeKnownBits(offset, m_layout).countMinTrailingZeros() >= m_indexBits;
    }

    bool AffineValues::cannotWrap(Value const* offset) const
    {
        return isAligned(offset) || computeKnownBits(offset, m_layout).countMinLeadingZeros() >= 2;
    }
}
