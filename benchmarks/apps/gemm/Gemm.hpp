// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! C = A B, for matrices of any size and of any type that tiles multiply.

#include <alpaka/tile.hpp>

namespace gemm
{
    namespace tile = alpaka::tile;

    struct Multiply
    {
        template<typename TTeam, typename T>
        ALPAKA_FN_ACC void operator()(
            TTeam const& team,
            int row,
            int column,
            alpaka::Span<T, 2> c,
            auto const& a,
            auto const& b) const
        {
            constexpr int m = TTeam::rows;
            constexpr int n = TTeam::columns;
            constexpr int k = TTeam::depth;

            auto sum = tile::filled<m, n>(team, tile::Sum<T>{});
            auto const step = [&](int, auto const& left, auto const& right) { tile::multiplyAdd(sum, left, right); };
            tile::stagedLoop(team, a.extent(1), step, tile::across<m, k>(a, row, 0), tile::down<k, n>(b, 0, column));
            tile::store(c, row, column, tile::convert<T>(sum));
        }
    };

}

template<>
struct alpaka::trait::AllowsDependentLaunch<gemm::Multiply> : std::true_type
{
};

namespace gemm
{
    template<typename T>
    void multiply(auto const& ex, alpaka::Span<T, 2> c, auto const& a, auto const& b)
    {
        alpaka::forEachTile(ex, c.extents(), tile::Shape<T>{}, Multiply{}, c, a, b);
    }
}
