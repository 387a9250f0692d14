// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A scan of a warp tile that starts afresh at the head of each run.
//!
//! The tile is transposed first, so that each lane holds consecutive items and the lanes combine only once. A scan of
//! each row would take three times the instructions, and those, not the memory, would limit the speed.

#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/collective/Warp.hpp>
#include <alpaka/parallel/segments/RunSummary.hpp>

namespace alpaka::detail
{
    //! The runs of a warp tile pass through shared memory, so a block has fewer threads if its elements are large.
    template<typename TBudget, typename... Ts>
    struct RunBudget : TBudget
    {
        static constexpr unsigned threads = largestSize<Ts...> <= 64 ? TBudget::threads : min(TBudget::threads, 128U);
    };

    //! A warp's shared memory for one tile. `TUse` tells several of them apart.
    template<typename TTile, typename T, unsigned TUse = 0>
    class WarpBuffer
    {
    public:
        using Items = RawArray<T, TTile::items>;

        template<typename TAcc>
        ALPAKA_FN_ACC WarpBuffer(TAcc const& acc, ThreadCoords const& self)
            : m_slots(&declareSharedVar<Shared, TUse>(acc).slots[self.warp * self.width * stride])
        {
        }

        [[nodiscard]] ALPAKA_FN_ACC T* data() const
        {
            return m_slots;
        }

        //! The element at a position of the warp tile.
        [[nodiscard]] ALPAKA_FN_ACC T& at(unsigned position) const
        {
            return m_slots[position + position / TTile::items * (stride - TTile::items)];
        }

        //! Takes the items as a WarpTile of `TShape` loads them.
        template<typename TShape>
        ALPAKA_FN_ACC void storeRows(ThreadCoords const& self, Items const& items) const
        {
            ALPAKA_UNROLL()
            for(unsigned item = 0; item != TTile::items; ++item)
                (&at(positionOf<TShape>(self, item - item % TShape::pack)))[item % TShape::pack] = items[item];
        }

        //! Returns the lane's consecutive items.
        [[nodiscard]] ALPAKA_FN_ACC Items loadOwn(ThreadCoords const& self) const
        {
            Items items;
            ALPAKA_UNROLL()
            for(unsigned item = 0; item != TTile::items; ++item)
                items[item] = m_slots[self.lane * stride + item];
            return items;
        }

        ALPAKA_FN_ACC void storeOwn(ThreadCoords const& self, Items const& items) const
        {
            ALPAKA_UNROLL()
            for(unsigned item = 0; item != TTile::items; ++item)
                m_slots[self.lane * stride + item] = items[item];
        }

    private:
        //! With an odd number of packs from lane to lane, their accesses fall into different banks.
        static constexpr unsigned stride = TTile::items + (TTile::pack > 1 && TTile::rows % 2 == 0 ? TTile::pack : 0);

        struct Shared
        {
            alignas(16) alignas(T) RawArray<T, TTile::threads * stride> slots;
        };

        T* m_slots;
    };

    ALPAKA_FN_HOST_ACC constexpr bool hasBit(unsigned mask, unsigned item)
    {
        return (mask >> item & 1) != 0;
    }

    //! Returns the mask of those of the lane's consecutive items that lie before a position of the warp tile.
    template<typename TTile>
    ALPAKA_FN_HOST_ACC unsigned maskBefore(ThreadCoords const& self, unsigned position)
    {
        static_assert(TTile::items <= 32, "a mask has 32 bits");
        unsigned const count = min(position - min(position, self.lane * TTile::items), +TTile::items);
        return count == 0 ? 0 : ~0U >> (32 - count);
    }

    //! Replaces each of the lane's consecutive items by the combination of its run so far, within the warp tile.
    //! Returns the runs up to the last of them. Mark an item that does not exist as a head, and `op` will not see it.
    template<typename TTile, typename TAcc, typename T, typename TOp>
    ALPAKA_FN_ACC RunSummary<T, unsigned> scanRuns(
        TAcc const& acc,
        ThreadCoords const& self,
        RawArray<T, TTile::items>& items,
        unsigned heads,
        TOp const& op)
    {
        ALPAKA_UNROLL()
        for(unsigned item = 1; item < TTile::items; ++item)
            if(!hasBit(heads, item))
                items[item] = op(items[item - 1], items[item]);

        RunSummary<T, unsigned> const own{items[TTile::items - 1], static_cast<unsigned>(popcount(acc, heads))};
        auto const upToOwn = warpInclusiveScan(acc, self, self.width, own, JoinRuns<TOp>{op});
        T const incoming = warp::shfl_up(acc, upToOwn.tail, 1);
        unsigned const continuing = self.lane == 0 ? 0 : (heads - 1) & ~heads;
        ALPAKA_UNROLL()
        for(unsigned item = 0; item != TTile::items - 1; ++item)
            if(hasBit(continuing, item))
                items[item] = op(incoming, items[item]);
        items[TTile::items - 1] = upToOwn.tail;
        return upToOwn;
    }
}
