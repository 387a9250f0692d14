// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Row-major order: between linear and N-dimensional indices, and from one index to the next.

#include <alpaka/core/MetaIntegers.hpp>
#include <alpaka/vec/Operations.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstddef>
#include <utility>

namespace alpaka::detail
{
    //! Steps `index` to its row-major successor within `extent`. After the last one it returns false, and leaves zeros.
    template<typename TDim, typename TIdx, std::size_t TEnd = TDim::value>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE constexpr bool advance(
        [[maybe_unused]] Vec<TDim, TIdx>& index,
        [[maybe_unused]] Vec<TDim, TIdx> const& extent)
    {
        if constexpr(TEnd == 0)
            return false;
        else
        {
            if(++index[TEnd - 1] < extent[TEnd - 1])
                return true;
            index[TEnd - 1] = 0;
            return advance<TDim, TIdx, TEnd - 1>(index, extent);
        }
    }

    //! The position of `index` in row-major order, computed in `TLinear`.
    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOST_ACC constexpr TLinear flatten(Vec<TDim, TIdx> const& index, Vec<TDim, TIdx> const& extent)
    {
        TLinear linear = 0;
        for(std::size_t d = 0; d != TDim::value; ++d)
            linear = static_cast<TLinear>(linear * static_cast<TLinear>(extent[d]) + static_cast<TLinear>(index[d]));
        return linear;
    }

    template<typename TLinear, typename TDim, typename TIdx>
    ALPAKA_FN_HOST_ACC constexpr Vec<TDim, TIdx> unflatten(
        [[maybe_unused]] TLinear linear,
        [[maybe_unused]] Vec<TDim, TIdx> const& extent)
    {
        Vec<TDim, TIdx> index;
        if constexpr(TDim::value != 0)
        {
            for(std::size_t d = TDim::value - 1; d != 0; --d)
            {
                index[d] = static_cast<TIdx>(linear % static_cast<TLinear>(extent[d]));
                linear = static_cast<TLinear>(linear / static_cast<TLinear>(extent[d]));
            }
            index[0] = static_cast<TIdx>(linear);
        }
        return index;
    }

    template<std::size_t TOut, std::size_t TIn, std::size_t TShape>
    inline constexpr bool isMappable = (TOut == 1 && TIn == TShape) || (TIn == 1 && TOut == TShape);
}

namespace alpaka
{
    //! Flattens an index to one dimension, or expands a linear one to `TOut` dimensions. `extent[0]` is not used.
    template<std::size_t TOut, std::size_t TIn, std::size_t TShape, typename TIdx>
    ALPAKA_FN_HOST_ACC constexpr Vec<DimInt<TOut>, TIdx> mapIdx(
        [[maybe_unused]] Vec<DimInt<TIn>, TIdx> const& index,
        [[maybe_unused]] Vec<DimInt<TShape>, TIdx> const& extent)
    {
        if constexpr(TOut == 0 || TIn == 0)
            return {};
        else if constexpr(TOut == TIn)
            return index;
        else
        {
            static_assert(
                detail::isMappable<TOut, TIn, TShape>,
                "alpaka::mapIdx: one side must have one dimension, and the other as many as the extent");
            if constexpr(TOut == 1)
                return detail::flatten<TIdx>(index, extent);
            else
                return detail::unflatten(index[0], extent);
        }
    }

    //! `mapIdx` with `pitches` as the strides. The last stride counts as 1.
    template<std::size_t TOut, std::size_t TIn, std::size_t TShape, typename TIdx>
    ALPAKA_FN_HOST_ACC constexpr Vec<DimInt<TOut>, TIdx> mapIdxPitchBytes(
        [[maybe_unused]] Vec<DimInt<TIn>, TIdx> const& index,
        [[maybe_unused]] Vec<DimInt<TShape>, TIdx> pitches)
    {
        if constexpr(TOut == 0 || TIn == 0)
            return {};
        else if constexpr(TOut == TIn)
            return index;
        else
        {
            static_assert(
                detail::isMappable<TOut, TIn, TShape>,
                "alpaka::mapIdxPitchBytes: one side must have one dimension, and the other as many as the pitches");
            pitches.back() = 1;
            if constexpr(TOut == 1)
                return (index * pitches).sum();
            else
            {
                Vec<DimInt<TOut>, TIdx> expanded;
                TIdx rest = index[0];
                for(std::size_t d = 0; d != TOut; ++d)
                {
                    expanded[d] = static_cast<TIdx>(rest / pitches[d]);
                    rest = static_cast<TIdx>(rest % pitches[d]);
                }
                return expanded;
            }
        }
    }
}

namespace alpaka::meta
{
    //! Calls `function(index)` for each index within `extent`, in row-major order.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TDim, typename TIdx, typename TFunction>
    ALPAKA_FN_HOST_ACC void ndLoopIncIdx(Vec<TDim, TIdx> const& extent, TFunction&& function)
    {
        Vec<TDim, TIdx> index;
        for(bool more = (index < extent).all(); more; more = detail::advance(index, extent))
            function(static_cast<Vec<TDim, TIdx> const&>(index));
    }

    //! Calls `function(index)` in nested loops over `TAxes`, the outermost first. The index is 0 along an axis that is
    //! not listed.
    ALPAKA_NO_HOST_ACC_WARNING
    template<std::size_t... TAxes, typename TDim, typename TIdx, typename TFunction>
    ALPAKA_FN_HOST_ACC void ndLoop(std::index_sequence<TAxes...>, Vec<TDim, TIdx> const& extent, TFunction&& function)
    {
        static_assert(
            IntegralValuesUnique<std::size_t, TAxes...>::value, "alpaka::meta::ndLoop: list each axis at most once");
        auto const counts = subVecFromIndices<std::index_sequence<TAxes...>>(extent);
        Vec<DimInt<sizeof...(TAxes)>, TIdx> counters;
        for(bool more = (counters < counts).all(); more; more = detail::advance(counters, counts))
        {
            Vec<TDim, TIdx> index;
            [[maybe_unused]] std::size_t loop = 0;
            ((index[TAxes] = counters[loop++]), ...);
            function(static_cast<Vec<TDim, TIdx> const&>(index));
        }
    }
}
