// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How the threads of a reduction share one dimension, and how each reduces its part.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Divides `length` indices into about `wanted` parts, none of them empty. Interleaved parts take the indices in
    //! turn, so that neighbouring threads read neighbouring elements; that needs a commutative operator. Otherwise each
    //! part is a run.
    class AxisParts
    {
    public:
        AxisParts() = default;

        //! \pre `length` and `wanted` are not 0.
        AxisParts(std::size_t length, std::size_t wanted, bool isInterleaved)
            : m_longest(core::divCeil(length, wanted))
            , m_count(isInterleaved ? min(wanted, length) : core::divCeil(length, m_longest))
            , m_spacing(isInterleaved ? 1 : m_longest)
            , m_step(isInterleaved ? m_count : 1)
            , m_longParts(isInterleaved ? length - (m_longest - 1) * m_count : m_count - 1)
            , m_shortest(isInterleaved ? m_longest - 1 : length - m_longParts * m_longest)
        {
        }

        // clang-format off
        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t count() const { return m_count; }
        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t first(std::size_t part) const { return part * m_spacing; }
        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t size(std::size_t part) const { return part < m_longParts ? m_longest : m_shortest; }

        //! The distance between the indices of a part.
        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t step() const { return m_step; }

        // clang-format on

    private:
        std::size_t m_longest = 0;
        std::size_t m_count = 0;
        std::size_t m_spacing = 0;
        std::size_t m_step = 0;
        std::size_t m_longParts = 0; //!< They come first.
        std::size_t m_shortest = 0;
    };

    //! Appends `size` values, from `valueAt(first)` on. It evaluates all of them before it uses any, so that a GPU has
    //! that many loads in flight. \pre `size` is from 1 to `TBatch`.
    ALPAKA_NO_HOST_ACC_WARNING
    template<unsigned TBatch, typename T, typename TOp, typename TValueAt>
    ALPAKA_FN_ACC ALPAKA_FN_INLINE void appendBatch(
        Partial<T>& total,
        unsigned first,
        unsigned size,
        TOp const& op,
        TValueAt const& valueAt)
    {
        RawArray<T, TBatch> values;
        values[0] = static_cast<T>(valueAt(first));
        ALPAKA_UNROLL()
        for(unsigned k = 1; k != TBatch; ++k)
            if(k < size)
                values[k] = static_cast<T>(valueAt(first + k));
        total.append(values[0], op);
        ALPAKA_UNROLL()
        for(unsigned k = 1; k != TBatch; ++k)
            if(k < size)
                total.value = static_cast<T>(op(total.value, values[k]));
    }

    //! Returns the combination of `valueAt(0)` to `valueAt(count - 1)`. \pre `count` is not 0.
    template<typename T, unsigned TBatch, typename TOp, typename TValueAt>
    ALPAKA_FN_ACC ALPAKA_FN_INLINE T reduceInBatches(unsigned count, TOp const& op, TValueAt const& valueAt)
    {
        constexpr unsigned batch = sizeof(T) <= 32 ? TBatch : 1;
        Partial<T> total;
        unsigned first = 0;
        ALPAKA_UNROLL(1)
        for(; first + batch <= count; first += batch)
            appendBatch<batch>(total, first, batch, op, valueAt);
        if(batch > 1 && first != count)
            appendBatch<batch>(total, first, count - first, op, valueAt);
        return total.value;
    }
}
