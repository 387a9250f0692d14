// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The shape of a team's tiles, and how the library picks it.

#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/Shapes.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/core/Half.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/Operations.hpp>

#include <boost/mp11/algorithm.hpp>
#include <boost/mp11/list.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace alpaka::detail::tiling
{
    template<typename T>
    concept Operand
        = isFloat16<T> || std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, std::int8_t>;
}

namespace alpaka::tile
{
    //! The type in which products of `T` are summed: `float` for 16 bits, `std::int32_t` for `std::int8_t`.
    template<typename T>
    using Sum = detail::tiling::SumOf<T>;

    //! A side that the library chooses.
    inline constexpr int any = 0;

    //! An option of forEachTile. Each team makes `TRows` by `TColumns` of a product of matrices of `T`, and takes
    //! `TDepth` terms at a step.
    template<typename T, int TRows = any, int TColumns = any, int TDepth = any>
    struct Shape
    {
        static_assert(
            detail::tiling::Operand<T>,
            "alpaka::tile::Shape: the operands must be Half, BFloat16, float, double or std::int8_t");
        static_assert(
            (TRows | TColumns | TDepth) >= 0 && (TRows | TColumns | TDepth) % detail::tiling::blockSide == 0,
            "alpaka::tile::Shape: each side must be a multiple of 16, or tile::any");
    };
}

namespace alpaka::detail::tiling
{
    //! On one core a tile should be large, since each packs its operands anew. The strips should fit the second cache.
    struct CoreShapes
    {
        template<typename T>
        using Free = boost::mp11::mp_list<Sides<512, 256, 128>, Sides<96, 128, 128>>;

        template<typename T, int TColumns>
        using WithColumns = boost::mp11::mp_list<Sides<192, TColumns, 128>>;
    };

    template<typename TShapes, typename TShape>
    struct Candidates;

    template<typename TShapes, typename T, int TRows, int TColumns, int TDepth>
    struct Candidates<TShapes, tile::Shape<T, TRows, TColumns, TDepth>>
    {
        template<typename TSides>
        using Fixed = Sides<
            TRows != 0 ? TRows : TSides::rows,
            TColumns != 0 ? TColumns : TSides::columns,
            TDepth != 0 ? TDepth : TSides::depth>;

        using Suggested = std::conditional_t<
            TColumns == tile::any,
            typename TShapes::template Free<T>,
            typename TShapes::template WithColumns<T, TColumns>>;
        using List = boost::mp11::mp_unique<boost::mp11::mp_transform<Fixed, Suggested>>;

        //! Enough for a step of two operands, or of the keys and values of an attention.
        template<typename TSides>
        static constexpr std::size_t stepBytes
            = SwizzledTile<T, max(TSides::rows, TSides::columns), TSides::depth, false>::bytes
            + SwizzledTile<T, TSides::depth, TSides::columns, false>::bytes;
    };

    //! What a call asks for, and what its device has.
    struct TileDemand
    {
        //! The teams run in waves. Each costs its arithmetic, and its operands' way to it.
        [[nodiscard]] double costOf(std::uint64_t tileRows, std::uint64_t tileColumns) const
        {
            auto const tiles = matrices * core::divCeil(rows, tileRows) * core::divCeil(columns, tileColumns);
            auto const perTile = tileRows * tileColumns + 32 * (tileRows + tileColumns);
            return static_cast<double>(core::divCeil(tiles, processors)) * static_cast<double>(perTile);
        }

        std::uint64_t matrices;
        std::uint64_t rows;
        std::uint64_t columns;
        std::uint64_t processors;
        std::size_t stepBytes;
    };

    template<typename TExtent>
    TileDemand demandOf(TExtent const& extent, std::uint64_t processors, std::size_t stepBytes)
    {
        auto sides = castVec<std::uint64_t>(extent);
        auto const rows = std::exchange(sides[Dim<TExtent>::value - 2], 1);
        auto const columns = std::exchange(sides[Dim<TExtent>::value - 1], 1);
        return {sides.prod(), rows, columns, processors, stepBytes};
    }

    //! Calls `visit(Sides)` with the cheapest candidate whose step fits, or else with the last.
    template<typename TCandidates, typename TVisit>
    void withBestSides(TileDemand const& demand, TVisit const& visit)
    {
        using List = typename TCandidates::List;
        std::size_t best = boost::mp11::mp_size<List>::value - 1;
        double lowest = std::numeric_limits<double>::infinity();
        boost::mp11::mp_for_each<List>(
            [&]<typename TSides>(TSides)
            {
                double const cost = demand.costOf(TSides::rows, TSides::columns);
                if(cost < lowest && TCandidates::template stepBytes<TSides> <= demand.stepBytes)
                {
                    lowest = cost;
                    best = boost::mp11::mp_find<List, TSides>::value;
                }
            });
        boost::mp11::mp_with_index<boost::mp11::mp_size<List>>(
            best, [&]<typename TIndex>(TIndex) { visit(boost::mp11::mp_at<List, TIndex>{}); });
    }
}
