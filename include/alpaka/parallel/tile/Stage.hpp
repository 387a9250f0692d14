// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The tiles of one step in shared memory, and how threads copy them there.

#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Integer.hpp>

#include <bit>
#include <cstddef>
#include <numeric>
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
            bool const isReachable = TCopies::reaches(window.matrix);
            if(isReachable && lines.hasAlignedRows(chunkBytes))
                inPieces<chunkBytes>(tile.byLines(), lines, thread);
            else if(isReachable && (elementBytes >= 4 || lines.hasAlignedRows(4)))
                inPieces<max(elementBytes, 4)>(tile.byLines(), lines, thread);
            else
                inChunksOfElements(tile.byLines(), lines, thread);
        }

    private:
        static constexpr unsigned threads = std::bit_floor(unsigned{TThreads});

        //! Calls `visit(tile, window, row, column)` for this thread's pieces of `TLength` elements. The threads form a
        //! rectangle that moves over the tile, so each sees both from its first piece, and the distances are constants.
        template<int TLength, int TUnrolling, typename TTile, typename TWindow, typename TVisit>
        ALPAKA_DETAIL_TILE_FN static void forEachPiece(
            TTile const& tile,
            TWindow const& window,
            unsigned thread,
            TVisit const& visit)
        {
            constexpr int across = std::gcd(TTile::columns / TLength, threads);
            constexpr int down = threads / across;
            constexpr int movesAcross = TTile::columns / TLength / across;
            auto const firstRow = static_cast<int>(thread / across);
            auto const firstColumn = static_cast<int>(thread % across * TLength);
            if(threads != TThreads && thread >= threads)
                return;
            auto const ownTile = tile.from(firstRow, firstColumn);
            auto const ownWindow = window.moved(firstRow, firstColumn);
            ALPAKA_UNROLL(TUnrolling)
            for(int move = 0; move != core::divCeil(TTile::rows, down) * movesAcross; ++move)
                if(int const row = move / movesAcross * down; TTile::rows % down == 0 || firstRow + row < TTile::rows)
                    visit(ownTile, ownWindow, row, move % movesAcross * across * TLength);
        }

        template<int TBytes, typename TTile, typename TWindow>
        ALPAKA_DETAIL_TILE_FN static void inPieces(TTile const& tile, TWindow const& window, unsigned thread)
        {
            constexpr int length = TBytes / sizeof(typename TTile::Element);
            auto const copy = [](TTile const& to, TWindow const& from, int row, int column)
            { TCopies::template start<TBytes>(to.address(row, column), from.address(row, column)); };
            auto const copyOrGather = [&](TTile const& to, TWindow const& from, int row, int column)
            {
                if(from.rows.holds(row) && from.columns.holds(column, length))
                    copy(to, from, row, column);
                else
                    gather<length, false>(to, from, row, column);
            };
            if(window.holdsTile(TTile::rows, TTile::columns))
                forEachPiece<length, 16>(tile, window, thread, copy);
            else
                forEachPiece<length, 1>(tile, window, thread, copyOrGather);
        }

        template<typename TTile, typename TWindow>
        ALPAKA_DETAIL_TILE_FN static void inChunksOfElements(TTile const& tile, TWindow const& window, unsigned thread)
        {
            constexpr int length = chunkBytes / sizeof(typename TTile::Element);
            if(window.holdsTile(TTile::rows, TTile::columns))
                forEachPiece<length, 2>(tile, window, thread, [](auto const&... at) { gather<length, true>(at...); });
            else
                forEachPiece<length, 1>(tile, window, thread, [](auto const&... at) { gather<length, false>(at...); });
        }

        template<int TLength, bool TIsInside, typename TTile, typename TWindow, typename T = typename TTile::Element>
        ALPAKA_DETAIL_TILE_FN static void gather(TTile const& tile, TWindow const& window, int row, int column)
        {
            LaneValues<T, 1, TLength> values;
            values.fill(
                [&](int, int i)
                { return TIsInside || window.holds(row, column + i) ? *window.address(row, column + i) : T{}; });
            tile.write(row, column, values);
        }
    };
}
