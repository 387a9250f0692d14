// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The tiles of one step in shared memory, and how threads copy them there.

#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>
#include <utility>

namespace alpaka::detail::tiling
{
    template<typename TWalk, int TLineMultiple = swizzleLines>
    using StagedOf
        = SwizzledTile<typename TWalk::Element, TWalk::rows, TWalk::columns, TWalk::isColumnMajor, TLineMultiple>;

    //! SwizzledTiles, one after the other.
    template<typename... TTiles>
    struct Stage
    {
        static constexpr int bytes = (TTiles::bytes + ...);

        //! Calls `visit(tiles...)`.
        template<typename TVisit>
        ALPAKA_DETAIL_TILE_FN static void at(std::byte* start, TVisit const& visit)
        {
            at(start, visit, std::index_sequence_for<TTiles...>{});
        }

    private:
        template<std::size_t TIndex, std::size_t... TIndices>
        static constexpr int offset = ((TIndices < TIndex ? TTiles::bytes : 0) + ...);

        template<typename TVisit, std::size_t... TIndices>
        ALPAKA_DETAIL_TILE_FN static void at(std::byte* start, TVisit const& visit, std::index_sequence<TIndices...>)
        {
            visit(TTiles{start + offset<TIndices, TIndices...>}...);
        }
    };

    //! `TThreads` threads copy a window to a SwizzledTile, in the widest pieces that its alignment allows. What lies
    //! outside the matrix becomes zero.
    template<typename TCopies, int TThreads>
    class TileCopy
    {
    public:
        template<typename TTile, typename TWindow>
        ALPAKA_DETAIL_TILE_FN static void start(TTile const& tile, TWindow const& window, unsigned thread)
        {
            constexpr int elementBytes = sizeof(typename TTile::Element);
            auto const lines = window.byLines();
            if(lines.hasAlignedRows(chunkBytes))
                inPieces<chunkBytes>(tile.byLines(), lines, thread);
            else if constexpr(elementBytes >= 4)
                inPieces<elementBytes>(tile.byLines(), lines, thread);
            else if(lines.hasAlignedRows(4))
                inPieces<4>(tile.byLines(), lines, thread);
            else
                gatherChunks(tile.byLines(), lines, thread);
        }

    private:
        //! Calls `visit(row, column)` for this thread's pieces of `TLength` elements.
        template<int TLength, typename TTile, typename TVisit>
        ALPAKA_DETAIL_TILE_FN static void forEachPiece(unsigned thread, TVisit const& visit)
        {
            constexpr unsigned across = TTile::columns / TLength;
            ALPAKA_UNROLL(2)
            for(unsigned piece = thread; piece < TTile::rows * across; piece += TThreads)
                visit(static_cast<int>(piece / across), static_cast<int>(piece % across * TLength));
        }

        template<int TBytes, typename TTile, typename TWindow>
        ALPAKA_DETAIL_TILE_FN static void inPieces(TTile const& tile, TWindow const& window, unsigned thread)
        {
            constexpr int length = TBytes / sizeof(typename TTile::Element);
            auto const copy = [&](int row, int column)
            { TCopies::template start<TBytes>(tile.address(row, column), window.address(row, column)); };
            if(window.holdsTile(TTile::rows, TTile::columns))
                forEachPiece<length, TTile>(thread, copy);
            else
                forEachPiece<length, TTile>(
                    thread,
                    [&](int row, int column)
                    {
                        if(window.rows.holds(row) && window.columns.holds(column, length))
                            copy(row, column);
                        else
                            gather<length>(tile, window, row, column);
                    });
        }

        template<typename TTile, typename TWindow>
        ALPAKA_DETAIL_TILE_FN static void gatherChunks(TTile const& tile, TWindow const& window, unsigned thread)
        {
            constexpr int length = chunkBytes / sizeof(typename TTile::Element);
            forEachPiece<length, TTile>(
                thread, [&](int row, int column) { gather<length>(tile, window, row, column); });
        }

        template<int TLength, typename TTile, typename TWindow, typename T = typename TTile::Element>
        ALPAKA_DETAIL_TILE_FN static void gather(TTile const& tile, TWindow const& window, int row, int column)
        {
            LaneValues<T, 1, TLength> values;
            values.fill([&](int, int i)
                        { return window.holds(row, column + i) ? *window.address(row, column + i) : T{}; });
            tile.write(row, column, values);
        }
    };
}
