// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/fiber/FiberRingBase.hpp>
#include <alpaka/backend/cpu/parts/FreeAtomics.hpp>
#include <alpaka/backend/cpu/threads/ThreadLoop.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace alpaka::detail::cpu
{
    //! The ThreadCursor of a kernel that takes an accelerator. It is a local of each fiber and lives in registers.
    //! `TRing` is a ListeningRing with the members `block`, `arena` and `launch`.
    template<typename TAcc, typename TRing, typename TCall, bool TOneElement>
    class AccCursor
    {
        using Coordinate = Idx<TAcc>;
        using Index = Vec<Dim<TAcc>, Idx<TAcc>>;
        using WorkDiv = WorkDivMembers<Dim<TAcc>, Idx<TAcc>>;

        static constexpr auto dimensions = Dim<TAcc>::value;

    public:
        static constexpr bool hasGridRows = TOneElement && dimensions != 0;

        ALPAKA_FN_INLINE AccCursor(TRing& ring, Fiber& fiber, TCall const& call, WorkDiv const& workDiv)
            : m_ring(&ring)
            , m_fiber(&fiber)
            , m_call(call)
            , m_workDiv(workDiv)
            , m_gridBarrier(ring.launch.gridBarrier)
            , m_firstThread(unflatten(std::uint32_t{fiber.first}, workDiv.m_blockThreadExtent))
            , m_block(ring.block)
        {
            ring.listen();
        }

        [[nodiscard]] ALPAKA_FN_INLINE TRing* ring() const
        {
            return m_ring;
        }

        [[nodiscard]] ALPAKA_FN_INLINE Fiber* fiber() const
        {
            return m_fiber;
        }

        ALPAKA_FN_INLINE void resume(TRing* ring, Fiber* fiber)
        {
            m_ring = ring;
            m_fiber = fiber;
        }

        ALPAKA_FN_INLINE int enterRow(int rank)
        {
            m_rank = rank;
            m_x = 0;
            int length = 1;
            if constexpr(dimensions != 0)
            {
                moveToRow(rank);
                length = min(m_fiber->end - rank, blockWidth() - static_cast<int>(m_x));
            }
            m_rowEnd = static_cast<Coordinate>(m_x + static_cast<Coordinate>(length));
            return rank + length;
        }

        [[nodiscard]] ALPAKA_FN_INLINE bool isInRow() const
        {
            if(m_x >= m_rowEnd)
                return false;
            file::entered = static_cast<Tracked>(m_rank); // Not in `runThread`, which a fiber of one thread repeats.
            return true;
        }

        ALPAKA_FN_INLINE void enterNextThread()
        {
            ++m_rank;
            ++m_x;
            ++m_xInGrid;
        }

        [[nodiscard]] ALPAKA_FN_INLINE int rank() const
        {
            return m_rank;
        }

        ALPAKA_FN_INLINE bool runThread()
        {
            // The indices are copied. If a call got their addresses, g++ would keep the whole cursor in memory.
            TAcc acc{m_workDiv, Index{m_block}, Index{m_row}, m_ring->arena, m_gridBarrier};
            complete(acc);
            Tracked const resumptions = file::resumptions;
            try
            {
                m_call.template run<TOneElement>(std::as_const(acc));
            }
            catch(...)
            {
                acc.context.ring->noteFailure();
            }
            m_ignoresBlocks = __builtin_constant_p(acc.dependsOnBlock) && !acc.dependsOnBlock;
            resume(static_cast<TRing*>(acc.context.ring), acc.context.fiber);
            bool const isUnchanged = file::resumptions == resumptions;
            m_lacksFreeAtomics = __builtin_constant_p(isUnchanged) && isUnchanged;
            if(!acc.context.wasSuspended && !isUnchanged) [[unlikely]]
                leaveRowIfSplit();
            if(acc.context.wasSuspended)
                refresh(m_ring, m_fiber);
            return acc.context.wasSuspended;
        }

        ALPAKA_FN_INLINE void skipBlocks([[maybe_unused]] std::uint64_t count)
        {
            if constexpr(dimensions != 0)
            {
                m_ring->block.x() += static_cast<Coordinate>(count - 1);
                advance(m_ring->block, m_workDiv.m_gridBlockExtent);
            }
        }

        ALPAKA_FN_INLINE void enterBlock()
        {
            m_block = m_ring->block;
            updateXInGrid();
        }

        ALPAKA_FN_INLINE bool finishBlock()
        {
            refresh(m_ring, m_fiber);
            return !m_ring->isFinished() && enterNextBlock(*this);
        }

        [[nodiscard]] ALPAKA_FN_INLINE bool allowsGridRows() const
        {
            return m_ignoresBlocks && m_lacksFreeAtomics;
        }

        [[nodiscard]] ALPAKA_FN_INLINE int blockWidth() const
        {
            return static_cast<int>(m_workDiv.m_blockThreadExtent.x());
        }

        [[nodiscard]] ALPAKA_FN_INLINE std::uint64_t blocksLeftInRow() const
        {
            return static_cast<std::uint64_t>(m_workDiv.m_gridBlockExtent.x() - m_block.x());
        }

        ALPAKA_FN_INLINE void runGridRow(int rank, std::uint64_t blockCount, int skipped)
        {
            moveToRow(rank);
            auto const length = static_cast<Coordinate>(blockCount) * m_workDiv.m_blockThreadExtent.x();
            auto const end = static_cast<Coordinate>(m_xInGrid + length);
            for(m_xInGrid += static_cast<Coordinate>(skipped); m_xInGrid < end; ++m_xInGrid)
            {
                TAcc acc{m_workDiv, Index{m_block}, Index{m_row}, m_ring->arena, nullptr};
                complete(acc);
                m_call.template run<true>(std::as_const(acc));
            }
        }

    private:
        //! Sets what the accelerator's constructor does not know.
        ALPAKA_FN_INLINE void complete(TAcc& acc) const
        {
            if constexpr(dimensions != 0)
            {
                acc.inBlock.x() = m_x;
                acc.inGrid.x() = m_xInGrid;
            }
            acc.context.attach(m_ring, m_fiber, m_rank);
            // g++ carries these constants into the kernel only if they are stored one by one.
            if constexpr(TOneElement)
                for(std::size_t d = 0; d != dimensions; ++d)
                    acc.m_threadElemExtent[d] = 1;
        }

        //! If a free atomic has suspended the thread, another fiber has taken over the rest of the row.
        ALPAKA_FN_INLINE void leaveRowIfSplit()
        {
            if(m_rank + 1 == m_fiber->end)
                m_rowEnd = 0;
        }

        ALPAKA_FN_INLINE void moveToRow(int rank)
        {
            if(dimensions == 1 || rank == m_fiber->first)
                m_row = m_firstThread;
            else
                advanceRow(m_row, m_workDiv.m_blockThreadExtent);
            m_x = m_row.x();
            updateXInGrid();
        }

        ALPAKA_FN_INLINE void updateXInGrid()
        {
            if constexpr(dimensions != 0)
                m_xInGrid = static_cast<Coordinate>(m_block.x() * m_workDiv.m_blockThreadExtent.x() + m_x);
        }

        TRing* m_ring;
        Fiber* m_fiber;
        TCall const& m_call;
        WorkDiv const& m_workDiv;
        TeamBarrier* m_gridBarrier;
        Index m_firstThread;
        Index m_block;
        Index m_row; //!< The thread at which the current row began.
        int m_rank = 0;
        Coordinate m_x = 0;
        Coordinate m_rowEnd = 0;
        //! As a loop counter of its own, it lets g++ split a row at a test like `i < n` and vectorise the first part.
        Coordinate m_xInGrid = 0;
        //! Whether the compiler has proved that no path through the kernel depends on its block.
        bool m_ignoresBlocks = false;
        //! Whether it has proved that none has a free atomic. Any call that it cannot see into might.
        bool m_lacksFreeAtomics = false;
    };
}
