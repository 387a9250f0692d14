// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions along the rows and the columns of a tile. The operator is associative and commutative. Every element
//! counts, those beyond a matrix's edge too.

#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/tile/Tile.hpp>

namespace alpaka::tile
{
    //! A single column, with the total of each row.
    ALPAKA_NO_HOST_ACC_WARNING
    template<detail::tiling::AnyTile TTile, typename TOp>
    [[nodiscard]] ALPAKA_DETAIL_TILE_FN Tile<typename TTile::Team, typename TTile::Element, TTile::rows, 1> reduceRows(
        TTile const& tile,
        [[maybe_unused]] TOp const& op)
    {
        typename TTile::Team::Operation const operation{*tile.team};
        if constexpr(TTile::columns == 1)
            return tile;
        else
            return {tile.team, operation.tiles.reduceRows(detail::tiling::heldValues(operation.tiles, tile), op)};
    }

    //! A single row, with the total of each column.
    ALPAKA_NO_HOST_ACC_WARNING
    template<detail::tiling::AnyTile TTile, typename TOp>
    [[nodiscard]] ALPAKA_DETAIL_TILE_FN Tile<typename TTile::Team, typename TTile::Element, 1, TTile::columns>
    reduceColumns(TTile const& tile, [[maybe_unused]] TOp const& op)
    {
        typename TTile::Team::Operation const operation{*tile.team};
        if constexpr(TTile::rows == 1)
            return tile;
        else
            return {tile.team, operation.tiles.reduceColumns(detail::tiling::heldValues(operation.tiles, tile), op)};
    }
}
