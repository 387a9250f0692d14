// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/core/Interface.hpp>
#include <alpaka/vec/Vec.hpp>

namespace alpaka::detail::cpu
{
    // The indices, as the loops that call the kernel have counted them.

    template<typename TDim, typename TIdx>
    struct IdxGb : interface::Implements<ConceptIdxGb, IdxGb<TDim, TIdx>>
    {
        Vec<TDim, TIdx> blockIndex;
    };

    template<typename TDim, typename TIdx>
    struct IdxBt : interface::Implements<ConceptIdxBt, IdxBt<TDim, TIdx>>
    {
        Vec<TDim, TIdx> inBlock;
        Vec<TDim, TIdx> inGrid;
    };
}

namespace alpaka::trait
{
    template<typename TDim, typename TIdx>
    struct GetIdx<detail::cpu::IdxGb<TDim, TIdx>, Grid, Blocks>
    {
        static Vec<TDim, TIdx> getIdx(auto const& acc, auto const& /* workDiv */)
        {
            acc.dependsOnBlock = true;
            return acc.blockIndex;
        }
    };

    template<typename TDim, typename TIdx>
    struct GetIdx<detail::cpu::IdxBt<TDim, TIdx>, Block, Threads>
    {
        static Vec<TDim, TIdx> getIdx(auto const& acc, auto const& /* workDiv */)
        {
            acc.dependsOnBlock = true;
            return acc.inBlock;
        }
    };

    //! This overload applies only if the work division is the accelerator's own.
    template<typename TDim, typename TIdx>
    struct GetIdx<detail::cpu::IdxBt<TDim, TIdx>, Grid, Threads>
    {
        static Vec<TDim, TIdx> getIdx(detail::cpu::IdxBt<TDim, TIdx> const& part, detail::cpu::IdxBt<TDim, TIdx> const&)
        {
            return part.inGrid;
        }
    };
}
