// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! The threads of consecutive blocks, as rows that run on through neighbouring blocks. That makes long loops over
    //! consecutive memory.
    template<typename TDim, typename TIdx>
    class GridRows
    {
        using Index = Vec<TDim, TIdx>;

    public:
        GridRows(Vec<TDim, TIdx> firstBlock, std::uint64_t blockCount, Index blocks, Index threads)
            : m_block(firstBlock)
            , m_blocksLeft(blockCount)
            , m_blocks(blocks)
            , m_threads(threads)
        {
        }

        //! Calls `visit(indexInGrid)`.
        template<typename TVisit>
        ALPAKA_FN_INLINE void forEach(TVisit const& visit)
        {
            while(m_blocksLeft != 0)
            {
                auto [index, end] = takeRow();
                for(TIdx x = index.x(); x < end; ++x)
                {
                    index.x() = x;
                    visit(index);
                }
            }
        }

    private:
        struct Row
        {
            Index start;
            TIdx end;
        };

        //! Inlined, it would take registers from the kernel.
        [[gnu::noinline]] Row takeRow()
        {
            auto const blocksInRow = min(m_blocksLeft, static_cast<std::uint64_t>(m_blocks.x() - m_block.x()));
            auto const start = m_block * m_threads + m_thread;
            m_thread.x() = static_cast<TIdx>(m_threads.x() - 1);
            if(!advance(m_thread, m_threads))
            {
                m_blocksLeft -= blocksInRow;
                m_block.x() = static_cast<TIdx>(m_blocks.x() - 1);
                advance(m_block, m_blocks);
            }
            return {start, static_cast<TIdx>(start.x() + static_cast<TIdx>(blocksInRow) * m_threads.x())};
        }

        Index m_block;
        Index m_thread;
        std::uint64_t m_blocksLeft;
        Index m_blocks;
        Index m_threads;
    };
}
