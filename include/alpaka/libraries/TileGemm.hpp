// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `gemm` where no library takes it.

#include <alpaka/parallel/Span.hpp>
#include <alpaka/parallel/tile/Arithmetic.hpp>
#include <alpaka/parallel/tile/ElementWise.hpp>
#include <alpaka/parallel/tile/Product.hpp>
#include <alpaka/parallel/tile/Transfers.hpp>

#include <type_traits>

namespace alpaka::detail::libraries
{
    template<typename TSum>
    struct TileGemm
    {
        template<typename TTeam, typename TOutput>
        ALPAKA_FN_ACC void operator()(
            TTeam const& team,
            int batch,
            int row,
            int column,
            TOutput const& outputs,
            auto const& lefts,
            auto const& rights) const
        {
            constexpr int m = TTeam::rows;
            constexpr int n = TTeam::columns;
            constexpr int k = TTeam::depth;
            using Result = typename TOutput::value_type;
            auto const c = matrixOf(outputs, batch);
            auto const a = matrixOf(lefts, batch);
            auto const b = matrixOf(rights, batch);

            auto sum = tile::filled<m, n>(team, TSum{});
            auto const step = [&](int, auto const& left, auto const& right) { tile::multiplyAdd(sum, left, right); };
            auto const terms = alpha == 0 ? 0 : a.extent(1);
            tile::stagedLoop(team, terms, step, tile::across<m, k>(a, row, 0), tile::down<k, n>(b, 0, column));

            sum = tile::map([*this](TSum x) { return Multiplies{}(alpha, x); }, sum);
            if(beta != 0)
                sum = tile::map(
                    [*this](TSum x, Result old) { return tiling::addProduct<TSum>(x, beta, old); },
                    sum,
                    tile::load<m, n>(team, c, row, column));
            tile::store(c, row, column, tile::convert<Result>(sum));
        }

        template<typename TSpan>
        ALPAKA_FN_ACC static auto matrixOf(TSpan const& matrices, [[maybe_unused]] int batch)
        {
            if constexpr(TSpan::rank() == 3)
                return matrices[batch];
            else
                return matrices;
        }

        TSum alpha;
        TSum beta;
    };
}

template<typename TSum>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::libraries::TileGemm<TSum>> : std::true_type
{
};
