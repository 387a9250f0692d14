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
    //! Divides `length` indices into about `wanted` parts, none of them empty. If `TInterleaved`, the parts take the
    //! indices in turn, so that neighbouring threads read neighbouring elements; that needs a commutative operator.
    //! Otherwise each part is a run.
    template<bool TInterleaved>
    struct AxisParts
    {
        //! \pre `length` and `wanted` are not 0.
        static AxisParts of(std::size_t length, std::size_t wanted)
        {
            auto const most = core::divCeil(length, wanted);
            return {length, most, TInterleaved ? min(wanted, length) : core::divCeil(length, most)};
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t first(std::size_t part) const
        {
            return TInterleaved ? part : part * longest;
        }

        //! The distance between the indices of a part.
        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t step() const
        {
            return TInterleaved ? count : 1;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::size_t size(std::size_t part) const
        {
            if constexpr(TInterleaved)
                return part + (longest - 1) * count < length ? longest : longest - 1;
            else
                return min(longest, length - first(part));
        }

        std::size_t length;
        std::size_t longest;
        std::size_t count;
    };

    //! Returns the combination of `valueAt(0)` to `valueAt(count - 1)`. It evaluates `TBatch` of them before it uses
    //! any, so that a GPU has that many loads in flight. \pre `count` is not 0.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename T, unsigned TBatch, typename TOp, typename TValueAt>
    ALPAKA_FN_ACC ALPAKA_FN_INLINE T reduceInBatches(unsigned count, TOp const& op, TValueAt const& valueAt)
    {
        constexpr unsigned batch = sizeof(T) <= 32 ? TBatch : 1;
        Partial<T> total;
        ALPAKA_UNROLL(1)
        for(unsigned first = 0; first < count; first += batch)
        {
            RawArray<T, batch> values;
            ALPAKA_UNROLL()
            for(unsigned k = 0; k != batch; ++k)
                if(k == 0 || first + k < count)
                    values[k] = static_cast<T>(valueAt(first + k));
            total.append(values[0], op);
            ALPAKA_UNROLL()
            for(unsigned k = 1; k != batch; ++k)
                if(first + k < count)
                    total.value = static_cast<T>(op(total.value, values[k]));
        }
        return total.value;
    }
}
