// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The product of a sparse matrix and a vector by teams, from one source for every back end.

#include <alpaka/parallel.hpp>

#include <ranges>

namespace sparse
{
    //! Compressed sparse rows: row `r` has the entries from `starts[r]` up to `starts[r + 1]`.
    struct Matrix
    {
        alpaka::Span<int const> starts;
        alpaka::Span<int const> columns;
        alpaka::Span<float const> values;
    };

    using Input = alpaka::Span<float const>;
    using Output = alpaka::Span<float>;

    //! The plain way. It suits rows of about one length; with a power law, the longest row would take all the time.
    struct MultiplyRow
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int row, Matrix a, Input x, Output y) const
        {
            int const first = a.starts[row];
            auto const term = [&](int j) { return a.values[first + j] * x[a.columns[first + j]]; };
            float const sum = team.reduce(a.starts[row + 1] - first, 0.F, alpaka::Plus{}, term);
            team.once([&] { y[row] = sum; });
        }
    };

    inline constexpr int tileEntries = 512;

    //! The balanced way: a team takes a fixed number of entries, and the rows that begin among them. What it has of the
    //! row before those is its carry.
    struct MultiplyTile
    {
        ALPAKA_FN_ACC void operator()(
            auto const& team,
            int tile,
            alpaka::Span<int const> firstRows,
            Output carries,
            Matrix a,
            Input x,
            Output y) const
        {
            int const first = tile * tileEntries;
            int const left = static_cast<int>(a.values.size()) - first;
            int const count = left < tileEntries ? left : tileEntries;
            int const firstRow = firstRows[tile];
            int const rows = firstRows[tile + 1] - firstRow;
            auto const term = [&](int j) { return a.values[first + j] * x[a.columns[first + j]]; };
            if(rows == 0)
            {
                float const sum = team.reduce(count, 0.F, alpaka::Plus{}, term);
                return team.once([&] { carries[tile] = sum; });
            }

            auto const terms = team.template scratch<float>(tileEntries);
            team.forEach(count, [&](int j) { terms[j] = term(j); });
            auto const sumRow = [&](int k)
            {
                int const end = alpaka::math::min(a.starts[firstRow + k] - first, count);
                float sum = 0;
                for(int j = k == 0 ? 0 : a.starts[firstRow + k - 1] - first; j < end; ++j)
                    sum += terms[j];
                (k == 0 ? carries[tile] : y[firstRow + k - 1]) = sum;
            };
            team.forEach(rows + 1, sumRow);
        }
    };

    struct AddCarry
    {
        ALPAKA_FN_ACC void operator()(int tile, alpaka::Span<int const> firstRows, Input carries, Output y) const
        {
            if(tile != 0)
                alpaka::atomicAdd(&y[firstRows[tile] - 1], carries[tile]);
        }
    };

    //! Finds the tiles' rows once, as cuSPARSE too analyses a matrix once.
    template<typename TTag>
    class TiledProduct
    {
    public:
        TiledProduct(alpaka::Executor<TTag> const& ex, Matrix const& matrix)
            : m_ex(ex)
            , m_matrix(matrix)
            , m_tiles(static_cast<int>(matrix.values.size()) / tileEntries + 1)
            , m_firstRows(alpaka::alloc<int>(ex, m_tiles + 1))
            , m_carries(alpaka::alloc<float>(ex, m_tiles))
        {
            auto const firstEntries
                = std::views::iota(0, m_tiles + 1) | std::views::transform([](int tile) { return tile * tileEntries; });
            auto const rowStarts = matrix.starts.slice(0, matrix.starts.size() - 1);
            alpaka::lowerBound(ex, m_firstRows, rowStarts, alpaka::upload(ex, firstEntries));
        }

        void operator()(Input x, Output y) const
        {
            alpaka::SharedBytes const terms{tileEntries * sizeof(float)};
            alpaka::forEachTeam(
                m_ex,
                m_tiles,
                alpaka::TeamWork{tileEntries},
                terms,
                MultiplyTile{},
                m_firstRows,
                m_carries,
                m_matrix,
                x,
                y);
            alpaka::forEach(m_ex, m_tiles, AddCarry{}, m_firstRows, m_carries, y);
        }

    private:
        alpaka::Executor<TTag> m_ex;
        Matrix m_matrix;
        int m_tiles;
        alpaka::Buffer<int, 1, TTag> m_firstRows;
        mutable alpaka::Buffer<float, 1, TTag> m_carries;
    };
}
