// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/core/Interface.hpp>
#include <alpaka/vec/Vec.hpp>

namespace alpaka::detail::cpu
{
    //! The block's or the thread's index, as the loop that calls the kernel has counted it.
    template<typename TInterface, typename TDim, typename TIdx>
    struct StoredIndex : interface::Implements<TInterface, StoredIndex<TInterface, TDim, TIdx>>
    {
        Vec<TDim, TIdx> index;
    };

    template<typename TDim, typename TIdx>
    using IdxGb = StoredIndex<ConceptIdxGb, TDim, TIdx>;

    template<typename TDim, typename TIdx>
    using IdxBt = StoredIndex<ConceptIdxBt, TDim, TIdx>;
}

namespace alpaka::trait
{
    template<typename TDim, typename TIdx>
    struct GetIdx<detail::cpu::IdxGb<TDim, TIdx>, Grid, Blocks>
    {
        static Vec<TDim, TIdx> getIdx(detail::cpu::IdxGb<TDim, TIdx> const& part, auto const& /* workDiv */)
        {
            return part.index;
        }
    };

    template<typename TDim, typename TIdx>
    struct GetIdx<detail::cpu::IdxBt<TDim, TIdx>, Block, Threads>
    {
        static Vec<TDim, TIdx> getIdx(detail::cpu::IdxBt<TDim, TIdx> const& part, auto const& /* workDiv */)
        {
            return part.index;
        }
    };
}
