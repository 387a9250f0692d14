// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Ranges that share out indices along one dimension, whatever the work division.

#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/api/kernel/range/Runs.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! The calling thread's part of [first, end), when the threads of one `TOrigin` share it along dimension `d`.
    template<typename TOrigin, typename TAcc, typename TIdx = Idx<TAcc>>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE RunCursor<TIdx> shareOf(TAcc const& acc, std::size_t d, TIdx first, TIdx end)
    {
        TIdx const elements = getWorkDiv<Thread, Elems>(acc)[d];
        auto const offset = static_cast<TIdx>(getIdx<TOrigin, Threads>(acc)[d] * elements);
        return {first, end, offset, elements, getWorkDiv<TOrigin, Elems>(acc)[d]};
    }

    //! `bounds` is nothing, an end, or a first index and an end.
    template<typename TOrigin, std::size_t TAlong, typename TAcc, typename... TBounds>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE RunRange<TAcc, TOrigin> elementsAlong(TAcc const& acc, TBounds... bounds)
    {
        static_assert(TAlong + 1 <= Dim<TAcc>::value, "alpaka: this range runs along a dimension that the grid lacks");
        static_assert(sizeof...(TBounds) <= 2, "alpaka: this range takes an end, or a first index and an end");
        if constexpr(sizeof...(TBounds) == 0)
            return elementsAlong<TOrigin, TAlong>(acc, 0, getWorkDiv<TOrigin, Elems>(acc)[TAlong]);
        else if constexpr(sizeof...(TBounds) == 1)
            return elementsAlong<TOrigin, TAlong>(acc, 0, bounds...);
        else
            return RunRange<TAcc, TOrigin>{shareOf<TOrigin>(acc, TAlong, static_cast<Idx<TAcc>>(bounds)...)};
    }
}

namespace alpaka
{
    //! `(acc[, [first,] end])`: the grid as a whole visits each index of [first, end) once.
    //! A thread takes its elements in one run, then moves on by the grid's element count, which is the default end.
    template<std::size_t TAlong, typename TAcc, typename... TBounds>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto uniformElementsAlong(TAcc const& acc, TBounds... bounds)
    {
        return detail::elementsAlong<Grid, TAlong>(acc, bounds...);
    }

    ALPAKA_DETAIL_RANGE_SPELLINGS(uniformElements)

    //! `(acc[, [first,] end])`: every block visits each index of [first, end) once.
    template<std::size_t TAlong, typename TAcc, typename... TBounds>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE auto independentGroupElementsAlong(TAcc const& acc, TBounds... bounds)
    {
        return detail::elementsAlong<Block, TAlong>(acc, bounds...);
    }

    ALPAKA_DETAIL_RANGE_SPELLINGS(independentGroupElements)
}
