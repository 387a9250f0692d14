// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Body.hpp"

namespace alpaka::loops
{
    //! Recognises the values of a body that are an index plus an invariant, as `blockIdx.x * 256 + threadIdx.x` is.
    class AffineValues
    {
    public:
        //! The index stays below `limit`, a power of two.
        AffineValues(Body const& body, Marker index, unsigned limit);

        //! Computes in the preheader the value for index 0. Returns null if the value is no such sum.
        [[nodiscard]] Value* offsetOf(Value* value);

        //! Whether adding the index only fills low bits of this offset.
        [[nodiscard]] bool isAligned(Value const* offset) const;

        //! Whether no index makes a sum with this offset wrap, be it signed or unsigned.
        [[nodiscard]] bool cannotWrap(Value const* offset) const;

        [[nodiscard]] bool isInvariant(Value const* value) const
        {
            return loops::isInvariant(value, m_blocks);
        }

    private:
        Blocks m_blocks;
        Marker m_index;
        unsigned m_indexBits;
        DataLayout const& m_layout;
        IRBuilder<> m_preheader;
    };
}
