// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A tile in the registers of a team's threads.
//!
//! The warps take the bands in turn, and a warp has all columns of its bands. So a row is reduced within a warp, and
//! tiles of any width line up. A single row is held by every warp, and a single column by every group of lanes.

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/core/Integer.hpp>

namespace alpaka::detail::tiling
{
    //! Which elements of a tile a thread holds.
    template<typename TLayout, int TWarps>
    struct Holder
    {
        using Layout = TLayout;
        static constexpr int warps = TWarps;

        template<int TRows>
        static constexpr int bands = core::divCeil(TRows, TWarps* blockSide);

        template<int TRows>
        static constexpr int rowSlots = TRows == 1 ? 1 : bands<TRows> * TLayout::bandSlots;

        template<int TColumns>
        static constexpr int columnSlots = TColumns == 1 ? 1 : TColumns / TLayout::groups;

        //! Where the bands run out, a warp repeats the last one. It then computes as the others do, but stores nothing.
        template<int TRows>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN bool ownsBand(int band) const
        {
            return (band + 1) * TWarps * blockSide <= TRows || (band * TWarps + warp) * blockSide < TRows;
        }

        template<int TRows>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int bandStart(int band) const
        {
            return ownsBand<TRows>(band) ? (band * TWarps + warp) * blockSide : TRows - blockSide;
        }

        //! Whether this is the one thread that stores its copy of a row.
        template<int TRows, int TColumns>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN bool ownsRow(int slot) const
        {
            bool const isFirstCopy
                = TRows == 1 ? warp == 0 && firstRow() == 0 : ownsBand<TRows>(slot / TLayout::bandSlots);
            return isFirstCopy && (TColumns != 1 || group() == 0);
        }

        template<int TRows>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int row(int slot) const
        {
            return TRows == 1 ? 0 : sharedRow<TRows>(slot) + firstRow();
        }

        //! The part of `row` that is the same in all lanes.
        template<int TRows>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int sharedRow(int slot) const
        {
            return bandStart<TRows>(slot / TLayout::bandSlots) + slot % TLayout::bandSlots * TLayout::groupLanes;
        }

        template<int TColumns>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int column(int slot) const
        {
            constexpr int run = TLayout::run;
            return TColumns == 1 ? 0 : slot / run * run * TLayout::groups + slot % run + group() * run;
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int firstRow() const
        {
            return TLayout::firstRowOf(lane);
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN int group() const
        {
            return TLayout::groupOf(lane);
        }

        int warp;
        unsigned lane;
    };

    template<typename THolder, typename T, int TRows, int TColumns>
    struct HeldTile : LaneValues<T, THolder::template rowSlots<TRows>, THolder::template columnSlots<TColumns>>
    {
        static constexpr int rows = TRows;
        static constexpr int columns = TColumns;
        static constexpr bool isStaged = false;
        static constexpr bool isColumnMajor = false;

        //! The neighbouring columns that a thread has.
        static constexpr int runLength = TColumns == 1 ? 1 : THolder::Layout::run;

        //! `TCount` columns from `first` on.
        template<int TCount>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN HeldTile<THolder, T, TRows, TCount> slice(int first) const
        {
            constexpr int slots = THolder::template columnSlots<TCount>;
            HeldTile<THolder, T, TRows, TCount> part;
            part.template fillByRuns<slots>(
                [&](int row, int) { return this->template run<slots>(row, first / THolder::Layout::groups); });
            return part;
        }

        //! `TCount` neighbours in one of the thread's rows, from whichever lanes have them. The whole warp calls it.
        template<int TCount>
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN LaneValues<T, 1, TCount> gather(
            auto const& acc,
            THolder const& self,
            int rowSlot,
            int firstColumn) const
        {
            using Layout = typename THolder::Layout;
            constexpr int width = min(TCount, Layout::run);
            LaneValues<T, 1, TCount> values;
            values.template fillByRuns<width>(
                [&](int, int offset)
                {
                    int const column = firstColumn + offset;
                    int const slot = column / (Layout::run * Layout::groups) * Layout::run + column % Layout::run;
                    int const group = column / Layout::run % Layout::groups;
                    int const lane = self.firstRow() * Layout::rowStride + group * Layout::groupStride;
                    return warp::shfl(acc, this->template run<width>(rowSlot, slot), lane, Layout::lanes);
                });
            return values;
        }
    };
}
