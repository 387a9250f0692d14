// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a block learns the total of all tiles before its own, within one pass over the data.
//!
//! This is a decoupled look-back on two levels. One warp scans the totals of the earlier tiles in the block's group,
//! while another combines the earlier groups. So one round trip to memory reaches over a hundred tiles back.
//!
//! The grouping is fixed, whatever the timing. Within a group it is that of a warp scan. Groups combine strictly from
//! left to right, so it makes no difference at which group's prefix a block joins that chain.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Board.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Block.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! Every thread of the block makes one, and calls `prefixes` once. That costs two barriers, and taking a tile one.
    template<typename TTuning, typename TTile, typename T, typename TAcc>
    class LookBack
    {
        static constexpr unsigned minWarpSize = minWarpSizeOf<TAcc>;
        static_assert(TTile::threads >= 2 * warp::getSizeUpperLimit<TAcc>(), "the look-back needs two warps");
        static_assert(TTile::threads / minWarpSize <= minWarpSize, "the look-back needs a lane for each warp");
        static_assert(
            max(TTuning::groupTiles, TTuning::polledGroups) <= minWarpSize,
            "the look-back needs a lane for each tile or group that it polls");

    public:
        //! Takes a tile. A block must wait only for running ones, so if blocks start in any order, it takes the next.
        ALPAKA_FN_ACC LookBack(TAcc const& acc, Place const& at, Board<TTuning, T> const& board)
            : m_acc(acc)
            , m_at(at)
            , m_board(board)
            , m_shared(declareSharedVar<Shared, 0>(acc))
            , m_tile(getIdx<Grid, Blocks>(acc)[0])
        {
            if(ExecutionModelOf<TAcc>::startsBlocksInOrder || board.words == nullptr)
                return;
            if(at.thread == 0)
                m_shared.tile = static_cast<unsigned>(atomicAdd(acc, board.takenTiles(), 1, hierarchy::Blocks{}));
            syncBlockThreads(acc);
            m_tile = m_shared.tile;
        }

        [[nodiscard]] ALPAKA_FN_ACC unsigned tile() const
        {
            return m_tile;
        }

        [[nodiscard]] ALPAKA_FN_ACC bool isLastTile() const
        {
            return m_tile + 1 == m_board.tiles;
        }

        //! Fetches a later tile into the cache. Its block then posts its total sooner, and others wait less for it.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TIn>
        ALPAKA_FN_ACC void prefetch(TIn const* in, std::size_t count) const
        {
            constexpr unsigned line = 128;
            constexpr unsigned tileBytes = TTile::size * sizeof(TIn);
            std::size_t const ahead = std::size_t{m_tile} * tileBytes + TTuning::scanPrefetchBytes;
            if(ahead + tileBytes <= count * sizeof(TIn))
                for(unsigned offset = m_at.thread * line; offset < tileBytes; offset += TTile::threads * line)
                    Memory::prefetch(reinterpret_cast<char const*>(in) + ahead + offset);
        }

        //! Takes a `total` from each of the first `warps` warps. Returns everything before the caller's warp and, in
        //! the last tile, the total of all. `op` must not throw.
        template<typename TOp>
        ALPAKA_FN_ACC AcrossWarps<T> prefixes(unsigned warps, T const& total, TOp const& op)
        {
            if(m_at.lane == 0 && m_at.warp < warps)
                m_shared.warps.totals[m_at.warp] = total;
            syncBlockThreads(m_acc);
            if(m_at.warp == 0)
                lookWithinGroup(scanWarps(warps, op), op);
            else if(m_at.warp == 1)
                lookAtEarlierGroups(op);
            syncBlockThreads(m_acc);

            Partial<T> earlier = m_shared.earlierGroups;
            if(m_at.thread == 0 && closesGroup())
                m_board.ofGroup(group()).post(m_acc, earlier.before(m_shared.groupTotal[0], op), Mark::prefix);
            earlier.append(m_shared.earlierTiles, op);
            Partial<T> all;
            if(isLastTile())
                all = {earlier.before(m_shared.warps.scanned[warps - 1], op), true};
            if(m_at.warp != 0 && m_at.warp < warps)
                earlier.append(m_shared.warps.scanned[m_at.warp - 1], op);
            return {earlier, all};
        }

    private:
        using Memory = GlobalMemoryOf<TAcc>;

        struct Shared
        {
            unsigned tile;
            WarpExchange<T, TTile::threads / minWarpSize> warps;
            Partial<T> earlierTiles;
            Partial<T> earlierGroups;
            Slots<T, 1> groupTotal;
        };

        [[nodiscard]] ALPAKA_FN_ACC unsigned group() const
        {
            return m_tile / TTuning::groupTiles;
        }

        //! Whether this tile posts the notices of its group. Nobody would read those of the last tile.
        [[nodiscard]] ALPAKA_FN_ACC bool closesGroup() const
        {
            return (m_tile + 1) % TTuning::groupTiles == 0 && !isLastTile();
        }

        //! Returns the tile's total.
        template<typename TOp>
        ALPAKA_FN_ACC T scanWarps(unsigned warps, TOp const& op)
        {
            T const scanned = scanLanes(m_acc, m_at, warps, m_shared.warps.totals[min(m_at.lane, warps - 1)], op);
            if(m_at.lane < warps)
                m_shared.warps.scanned[m_at.lane] = scanned;
            return valueOfLane(m_acc, scanned, warps - 1);
        }

        //! Lane `k` stands for tile `k` of the group.
        template<typename TOp>
        ALPAKA_FN_ACC void lookWithinGroup(T const& total, TOp const& op)
        {
            unsigned const rank = m_tile % TTuning::groupTiles;
            if(m_at.lane == 0 && !isLastTile())
                m_board.ofTile(m_tile).post(m_acc, total, Mark::total);

            Marked<T> seen{total, m_at.lane < rank ? Mark::none : Mark::total};
            for(;; pause())
            {
                if(seen.mark == Mark::none)
                    seen = m_board.ofTile(m_tile - rank + m_at.lane).peek(m_acc);
                if(!warp::any(m_acc, seen.mark == Mark::none))
                    break;
            }

            T const scanned = scanLanes(m_acc, m_at, rank + 1, seen.value, op);
            if(m_at.lane == rank && closesGroup())
            {
                m_board.ofGroup(group()).post(m_acc, scanned, Mark::total);
                m_shared.groupTotal[0] = scanned;
            }
            if(m_at.lane == max(rank, 1U) - 1)
                m_shared.earlierTiles = {scanned, rank != 0};
        }

        //! Lane `k` stands for the group `k + 1` before ours. We need one's prefix, and the totals of all nearer ones.
        template<typename TOp>
        ALPAKA_FN_ACC void lookAtEarlierGroups(TOp const& op)
        {
            Partial<T> earlier;
            while(group() != 0)
            {
                Marked<T> seen{blank<T>(), Mark::none};
                if(m_at.lane < min(group(), +TTuning::polledGroups))
                    seen = m_board.ofGroup(group() - 1 - m_at.lane).peek(m_acc);
                auto const prefixes = warp::ballot(m_acc, seen.mark == Mark::prefix);
                auto const nearest = ffs(m_acc, warp::ballot(m_acc, seen.mark != Mark::total)) - 1;
                if(nearest >= 0 && (prefixes >> nearest & 1) != 0)
                {
                    earlier = {warp::shfl(m_acc, seen.value, nearest), true};
                    for(auto lane = nearest; lane-- != 0;)
                        earlier.append(warp::shfl(m_acc, seen.value, lane), op);
                    break;
                }
                pause();
            }
            if(m_at.lane == 0)
                m_shared.earlierGroups = earlier;
        }

        ALPAKA_NO_HOST_ACC_WARNING
        ALPAKA_FN_ACC void pause() const
        {
            Memory::backOff(m_acc, m_at.lane, TTuning::backOffNanoseconds);
        }

        TAcc const& m_acc;
        Place m_at;
        Board<TTuning, T> m_board;
        Shared& m_shared;
        unsigned m_tile;
    };
}
