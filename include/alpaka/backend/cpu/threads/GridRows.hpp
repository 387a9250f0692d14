// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! Calls `visit(indexInGrid)` for the threads of `blockCount` blocks from `block` on. Each row of threads runs on
    //! through the neighbouring blocks, which makes long loops over consecutive memory.
    template<typename TDim, typename TIdx, typename TVisit>
    ALPAKA_FN_INLINE void forEachInGridRows(
        Vec<TDim, TIdx> block,
        std::uint64_t blockCount,
        Vec<TDim, TIdx> const& blocks,
        Vec<TDim, TIdx> const& threads,
        TVisit const& visit)
    {
        auto rows = threads;
        rows.x() = 1;
        while(blockCount != 0)
        {
            auto const abreast = lesser(blockCount, static_cast<std::uint64_t>(blocks.x() - block.x()));
            auto const corner = block * threads;
            auto const rowEnd = static_cast<TIdx>(corner.x() + static_cast<TIdx>(abreast) * threads.x());
            Vec<TDim, TIdx> row;
            do
            {
                auto index = corner + row;
                for(TIdx x = corner.x(); x < rowEnd; ++x)
                {
                    index.x() = x;
                    visit(index);
                }
            } while(advance(row, rows));
            blockCount -= abreast;
            block.x() = static_cast<TIdx>(blocks.x() - 1);
            advance(block, blocks);
        }
    }
}
