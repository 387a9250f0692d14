// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! One CPU core's reduction. A plain loop would wait for each operation before it starts the next.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/HostTuning.hpp>
#include <alpaka/parallel/collective/Operators.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Combines `valueAt(k * spacing + step * stride)` over all steps into accumulator `k`, then the accumulators.
    //! A pack rather than a loop over `k`, so that the accumulators stay in registers at -O2.
    template<typename T, typename TOp, typename TValueAt, std::size_t... TKs>
    ALPAKA_FN_INLINE T foldSideBySide(
        std::size_t steps,
        std::size_t stride,
        std::size_t spacing,
        TOp const& op,
        TValueAt const& valueAt,
        std::index_sequence<TKs...>)
    {
        T sums[] = {valueAt(TKs * spacing)...};
        for(std::size_t i = stride; i != steps * stride; i += stride)
            ((sums[TKs] = static_cast<T>(op(sums[TKs], valueAt(i + TKs * spacing)))), ...);
        T total = sums[0];
        for(std::size_t k = 1; k != sizeof...(TKs); ++k)
            total = static_cast<T>(op(total, sums[k]));
        return total;
    }

    //! All `T(function(in[i]...))` combined. The grouping depends on `count` alone.
    //! \pre `count` is not 0.
    template<typename T, typename TOp, typename TFunction, typename... TIns>
    T fold(std::size_t count, TOp const& op, TFunction const& function, TIns const*... in)
    {
        constexpr bool commutes = trait::IsCommutative<TOp, T>::value;
        constexpr std::size_t ways = sizeof(T) > 16 ? 1
                                   : commutes       ? HostTuning::accumulatorBytes / max<std::size_t>(sizeof(T), 4)
                                                    : HostTuning::interleavedRuns;
        auto const valueAt = [&](std::size_t i) { return static_cast<T>(function(in[i]...)); };

        auto const steps = count / ways;
        T total
            = steps == 0
                ? valueAt(0)
                : foldSideBySide<T>(
                      steps, commutes ? ways : 1, commutes ? 1 : steps, op, valueAt, std::make_index_sequence<ways>{});
        for(auto i = max<std::size_t>(steps * ways, 1); i < count; ++i)
            total = static_cast<T>(op(total, valueAt(i)));
        return total;
    }
}
