// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Between a thread's registers and memory: a matrix, or a tile in shared memory.

#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/tile/HeldTile.hpp>

namespace alpaka::detail::tiling
{
    //! The elements of a tile that a thread moves in one access.
    template<typename THeld>
    inline constexpr int accessLength = min<int>(THeld::runLength, chunkBytes / sizeof(typename THeld::Element));

    //! A window, by the slots of a thread.
    template<typename THolder, typename THeld, typename TWindow>
    struct HeldWindow
    {
        [[nodiscard]] ALPAKA_DETAIL_TILE_FN bool isWholeAndAligned() const
        {
            return window.holdsTile(THeld::rows, THeld::columns)
                && window.hasAlignedRows(accessLength<THeld> * sizeof(typename THeld::Element));
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN bool holds(int row, int column) const
        {
            return window.holds(self.template row<THeld::rows>(row), self.template column<THeld::columns>(column));
        }

        [[nodiscard]] ALPAKA_DETAIL_TILE_FN auto* address(int row, int column) const
        {
            return window.address(self.template row<THeld::rows>(row), self.template column<THeld::columns>(column));
        }

        THolder const& self;
        TWindow const& window;
    };

    template<typename THeld, typename THolder, typename TWindow>
    ALPAKA_DETAIL_TILE_FN THeld loadHeld(THolder const& self, TWindow const& window, typename THeld::Element outside)
    {
        using Run = LaneValues<typename THeld::Element, 1, accessLength<THeld>>;
        HeldWindow<THolder, THeld, TWindow> const own{self, window};
        THeld tile;
        if(own.isWholeAndAligned())
            tile.template fillByRuns<accessLength<THeld>>([&](int row, int column)
                                                          { return Run::readFrom(own.address(row, column)); });
        else
            tile.fill([&](int row, int column)
                      { return own.holds(row, column) ? *own.address(row, column) : outside; });
        return tile;
    }

    //! Calls `visit(rowSlot, columnSlot, run)` for this thread's part of the tile, so that the team visits each element
    //! once.
    template<int TLength, typename THolder, typename THeld, typename TVisit>
    ALPAKA_DETAIL_TILE_FN void forEachOwnRun(THolder const& self, THeld const& tile, TVisit const& visit)
    {
        ALPAKA_UNROLL()
        for(int row = 0; row != THeld::rowSlots; ++row)
            if(self.template ownsRow<THeld::rows, THeld::columns>(row))
            {
                ALPAKA_UNROLL()
                for(int column = 0; column != THeld::columnSlots; column += TLength)
                    visit(row, column, tile.template run<TLength>(row, column));
            }
    }

    template<typename THolder, typename TWindow, typename THeld>
    ALPAKA_DETAIL_TILE_FN void storeHeld(THolder const& self, TWindow const& window, THeld const& tile)
    {
        HeldWindow<THolder, THeld, TWindow> const own{self, window};
        if(own.isWholeAndAligned())
            forEachOwnRun<accessLength<THeld>>(
                self, tile, [&](int row, int column, auto const& run) { run.writeTo(own.address(row, column)); });
        else
            forEachOwnRun<1>(
                self,
                tile,
                [&](int row, int column, auto const& run)
                {
                    if(own.holds(row, column))
                        *own.address(row, column) = run(0, 0);
                });
    }

    template<typename THolder, typename TStaged>
    ALPAKA_DETAIL_TILE_FN auto readStaged(THolder const& self, TStaged const& staged)
    {
        using Held = HeldTile<THolder, typename TStaged::Element, TStaged::rows, TStaged::columns>;
        auto const own = staged.from(self.firstRow(), self.group() * Held::runLength);
        Held tile;
        tile.template fillByRuns<Held::runLength>(
            [&](int row, int column)
            {
                return own.template read<Held::runLength>(
                    self.template sharedRow<Held::rows>(row), column * THolder::Layout::groups);
            });
        return tile;
    }

    template<typename THolder, typename TStaged, typename THeld>
    ALPAKA_DETAIL_TILE_FN void writeStaged(THolder const& self, TStaged const& staged, THeld const& tile)
    {
        auto const own = staged.from(self.firstRow(), self.group() * THeld::runLength);
        forEachOwnRun<THeld::runLength>(
            self,
            tile,
            [&](int row, int column, auto const& run)
            { own.write(self.template sharedRow<THeld::rows>(row), column * THolder::Layout::groups, run); });
    }

    //! The widest equal parts of a tile that fit into `bytes` of shared memory, in multiples of `multiple` columns.
    //! Returns 0 if there are none.
    template<typename THeld>
    ALPAKA_FN_HOST_ACC constexpr int partColumns(int bytes, int multiple)
    {
        int const mostColumns
            = bytes / (THeld::rows * panelLineBytes) * panelLineBytes / sizeof(typename THeld::Element);
        int columns = min(mostColumns, THeld::columns) / multiple * multiple;
        while(columns != 0 && THeld::columns % columns != 0)
            columns -= multiple;
        return columns;
    }
}
