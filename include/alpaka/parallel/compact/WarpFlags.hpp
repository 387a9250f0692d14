// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Flags on the items of a warp tile: which items start a run, and how many flagged ones precede each.

#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Assigns consecutive slots from `start` on to the flagged items of the warp tile, and returns their number. It
    //! calls `visit(item, flagOf(item), slot)` for each item of the lane, with the slot that the item has if it is
    //! flagged. The lanes make these calls together.
    //!
    //! It advances a pointer, because with an index nvcc works out the address of shared memory anew for every store.
    template<typename TTile, typename TAcc, typename T, typename TFlagOf, typename TVisit>
    ALPAKA_FN_ACC unsigned assignSlots(
        TAcc const& acc,
        ThreadCoords const& self,
        T* start,
        TFlagOf const& flagOf,
        TVisit const& visit)
    {
        auto const lowerLanes = (LanesOf<TAcc>{1} << self.lane) - 1;
        int total = 0;
        ALPAKA_UNROLL()
        for(unsigned first = 0; first != TTile::items; first += TTile::pack)
        {
            bool flags[TTile::pack];
            int rank = total;
            ALPAKA_UNROLL()
            for(unsigned k = 0; k != TTile::pack; ++k)
            {
                flags[k] = flagOf(first + k);
                rank += popcount(acc, warp::ballot(acc, flags[k]) & lowerLanes);
            }
            T* slot = start + rank;
            ALPAKA_UNROLL()
            for(unsigned k = 0; k != TTile::pack; ++k)
            {
                visit(first + k, flags[k], slot);
                slot += flags[k] ? 1 : 0;
                rank += flags[k] ? 1 : 0;
            }
            total = shuffleFrom(acc, rank, self.width - 1);
        }
        return static_cast<unsigned>(total);
    }

    //! Tells which items of a warp tile start a run.
    template<typename T>
    class HeadFinder
    {
    public:
        //! The warp tile starts at index `first` of `in`, and is cut off at `last`.
        ALPAKA_FN_ACC HeadFinder(T const* in, std::size_t first, std::size_t last)
            : m_beforeTile(first != 0 && first < last ? in[first - 1] : zeroed<T>())
            , m_isFirstTile(first == 0)
        {
        }

        //! Whether the item exists, and either is the first of the array or has `differs(predecessor, item)`.
        //! The lanes call it together.
        template<typename TAcc, typename TWarpTile, typename TItems, typename TDiffers>
        ALPAKA_FN_ACC bool isHead(
            TAcc const& acc,
            ThreadCoords const& self,
            TWarpTile const& warpTile,
            TItems const& items,
            unsigned item,
            TDiffers const& differs) const
        {
            constexpr unsigned pack = TWarpTile::Shape::pack;
            T previous = item == 0 ? T(m_beforeTile) : T(items[max(item, 1U) - 1]);
            if(item % pack == 0)
            {
                // Each lane passes the end of its pack to the next. The last passes that of the row before to the
                // first.
                T const passed = self.lane == self.width - 1 ? T(previous) : T(items[item + pack - 1]);
                previous = shuffleFrom(acc, passed, (self.lane + self.width - 1) % self.width);
            }
            bool const isFirst = item == 0 && self.lane == 0 && m_isFirstTile;
            return warpTile.has(item) && (isFirst || differs(previous, items[item]));
        }

    private:
        T m_beforeTile;
        bool m_isFirstTile;
    };
}
