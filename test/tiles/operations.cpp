// SPDX-License-Identifier: MPL-2.0

//! \file
//! Loads, stores, maps and reductions of tiles, against plain loops.

#include "Matrices.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

namespace tilesTest
{
    using Pair = Vec<DimInt<2>, int>;

    //! Copies one tile from a corner to another, once by a load and once, further right, by a staged loop.
    struct MoveTile
    {
        template<typename TTeam>
        ALPAKA_FN_ACC void operator()(TTeam const& team, int, int, auto const& to, auto const& from) const
        {
            constexpr int side = TTeam::rows;
            tile::store(to, target[0], target[1], tile::load<side, side>(team, from, source[0], source[1], 9));
            auto const step = [&](int, auto const& staged) { tile::store(to, target[0], target[1] + side, staged); };
            tile::stagedLoop(team, length, step, tile::down<side, side>(from, source[0], source[1]));
        }

        Pair target;
        Pair source;
        int length;
    };

    template<typename TTag, typename T, typename TLayout>
    void checkMoves()
    {
        constexpr int side = isEmulated<TTag> ? 16 : 64;
        Executor<TTag> const ex;
        Random random{3};
        for(int round = 0; round != (isGpu<TTag> ? 300 : 12); ++round)
        {
            // Multiples of 8 keep a GPU on its fast paths.
            int const grain = round % 3 == 0 ? 1 : 8;
            auto const draw
                = [&](int least, int most) { return (least + static_cast<int>(random(most - least))) / grain * grain; };
            auto const corner = [&] { return Pair{draw(-side / 2, side), draw(-side / 2, side)}; };
            auto const alignment = static_cast<Alignment>(round % 4 == 1 ? random(3) : 0);
            Matrix<TTag, T, TLayout> from{ex, draw(8, 2 * side), draw(8, 2 * side) + round % 2, random, alignment};
            Matrix<TTag, T, TLayout> to{ex, draw(8, 2 * side), draw(8, 3 * side) + round % 2, random, alignment};
            MoveTile const move{corner(), corner(), round % 2 == 0 ? side : draw(8, side)};
            forEachTile(ex, Vec{1, 1}, tile::Shape<T, side, side, side>{}, move, *to, from.constant());

            auto const wanted = [&](int row, int column)
            {
                int const i = row - move.target[0];
                int const j = column - move.target[1];
                if(i < 0 || i >= side || j < 0 || j >= 2 * side)
                    return to(row, column);
                if(j < side)
                    return from(move.source[0] + i, move.source[1] + j, 9);
                return i < move.length ? from(move.source[0] + i, move.source[1] + j - side) : 0;
            };
            INFO("round " << round);
            CHECK(to.countWrong(wanted) == 0);
        }
    }

    TEMPLATE_LIST_TEST_CASE("a tile is cut off at every edge of a matrix", "[tiles]", Tags)
    {
        checkMoves<TestType, BFloat16, RowMajor>();
        checkMoves<TestType, float, ColumnMajor>();
    }

    struct Statistics
    {
        template<typename TTeam>
        ALPAKA_FN_ACC void operator()(
            TTeam const& team,
            int,
            int,
            Span<Half, 2> mixed,
            Span<float, 2> edges,
            Span<float const, 2> in) const
        {
            constexpr int m = TTeam::rows;
            constexpr int n = TTeam::columns;
            auto const values = tile::load<m, n>(team, in, 0, 0);
            auto const rowSums = tile::reduceRows(values, Plus{});
            auto const columnSums = tile::reduceColumns(values, Plus{});
            auto const place = tile::generate<m, n>(team, [](int i, int j) { return (i * 7 + j * 3) % 11; });
            auto const largest = tile::reduceColumns(tile::reduceRows(values + place, Maximum{}), Maximum{});
            tile::store(edges[0], 0, rowSums);
            tile::store(edges[1], 0, columnSums);
            tile::store(edges[2], 0, largest);

            auto const firstRow = tile::load<1, n>(team, in[0], 0);
            auto const firstColumn = tile::broadcast<m, n>(tile::load<m, 1>(team, subspan(in, whole, 0), 0));
            auto const masked
                = tile::mapIndexed([](int i, int j, float a, float b) { return i < j ? a : b; }, rowSums, firstRow);
            tile::store(mixed, 0, 0, tile::convert<Half>(2 * masked - columnSums * firstColumn + largest / 2));
        }
    };

    template<typename TTag, int TRows, int TColumns>
    void checkStatistics()
    {
        Executor<TTag> const ex;
        Random random{5};
        Matrix<TTag, float> in{ex, TRows, TColumns, random};
        Matrix<TTag, Half> mixed{ex, TRows, TColumns, random};
        Matrix<TTag, float> edges{ex, 3, 200, random};
        tile::Shape<float, TRows, TColumns, 16> const shape;
        forEachTile(ex, Vec{1, 1}, shape, Statistics{}, *mixed, *edges, in.constant());

        std::vector<double> rowSums(TRows);
        std::vector<double> columnSums(TColumns);
        double largest = 0;
        for(int i = 0; i != TRows; ++i)
            for(int j = 0; j != TColumns; ++j)
            {
                rowSums[i] += in(i, j);
                columnSums[j] += in(i, j);
                largest = std::max(largest, in(i, j) + (i * 7 + j * 3) % 11);
            }
        std::vector<double> const stored[] = {rowSums, columnSums, {largest}};
        CHECK(
            edges.countWrong([&](int i, int j) { return j < std::ssize(stored[i]) ? stored[i][j] : edges(i, j); })
            == 0);
        CHECK(
            mixed.countWrong([&](int i, int j)
                             { return 2 * (i < j ? rowSums[i] : in(0, j)) - columnSums[j] * in(i, 0) + largest / 2; })
            == 0);
    }

    TEMPLATE_LIST_TEST_CASE("maps, reductions and broadcasts agree with plain loops", "[tiles]", Tags)
    {
        checkStatistics<TestType, 80, 48>();
        if constexpr(isGpu<TestType>)
            checkStatistics<TestType, 144, 32>();
    }

    //! Each stage reads, in another order, what the one before it wrote in another way.
    struct Relay
    {
        template<typename TTeam>
        ALPAKA_FN_ACC void operator()(TTeam const& team, int row, int, Span<float, 2> all, Span<float> totals) const
        {
            constexpr int side = TTeam::rows;
            auto const own = all.slice(row, side);
            auto values = tile::load<side, side>(team, transposed(own), 0, 0);
            auto const readBack = [&](auto const& matrix)
            {
                auto const step = [&](int, auto const& staged) { values = staged + 1; };
                tile::stagedLoop(team, side, step, tile::down<side, side>(transposed(matrix), 0, 0));
            };
            tile::store(own, 0, 0, values + 1);
            readBack(own);
            tile::store(own, 0, 0, values);
            tile::store(own, 0, 0, tile::load<side, side>(team, transposed(own), 0, 0) + 1);
            float const sum = team.reduce(Vec{side, side}, 0.F, Plus{}, [&](int i, int j) { return own(i, j); });
            team.once([&] { totals[row / side] = sum; });
            team.forEach(Vec{side, side}, [&](int i, int j) { own(i, j) += static_cast<float>(j); });
            readBack(own);

            auto const scratch = team.template scratch<float>(Vec{side, side});
            tile::store(scratch, 0, 0, values);
            readBack(scratch);
            tile::store(own, 0, 0, values);
        }
    };

    TEMPLATE_LIST_TEST_CASE("a team sees what its tiles and its loops have written", "[tiles]", Tags)
    {
        constexpr int side = isGpu<TestType> ? 96 : 32;
        constexpr int teams = isGpu<TestType> ? 400 : 2;
        Executor<TestType> const ex;
        Random random{7};
        Matrix<TestType, float> all{ex, teams * side, side, random};
        auto totals = alloc<float>(ex, teams);
        SharedBytes const scratch{sizeof(float) * side * side};
        forEachTile(ex, Vec{teams * side, 1}, tile::Shape<float, side, side, side>{}, scratch, Relay{}, *all, totals);

        CHECK(all.countWrong([&](int i, int j) { return all(i - i % side + j, i % side) + 5 + j; }) == 0);
        std::vector<float> wanted(teams, 3.F * side * side);
        for(int i = 0; i != teams * side; ++i)
            for(int j = 0; j != side; ++j)
                wanted[i / side] += static_cast<float>(all(i, j));
        CHECK(download(ex, totals) == wanted);
    }

    //! Multiplies windows of the matrices of a batch, which end before their arrays do.
    struct InWindows
    {
        template<typename TTeam>
        ALPAKA_FN_ACC void operator()(TTeam const& team, int outer, int inner, int row, int column, auto c, auto a)
            const
        {
            constexpr int m = TTeam::rows;
            auto const window = a[outer][inner].slice(corner, extent);
            auto sum = tile::filled<m, m>(team, 0.F);
            auto const step = [&](int, auto const& left, auto const& right)
            { tile::multiplyAdd(sum, left, tile::transposed(right)); };
            tile::stagedLoop(
                team, 3 * m, step, tile::across<m, m>(window, row, 0), tile::across<m, m>(window, column, 0));
            tile::store(c[outer][inner].slice(corner, Pair::all(extent[0])), row, column, sum);
        }

        Pair corner;
        Pair extent;
    };

    TEMPLATE_LIST_TEST_CASE("tiles keep to a window of one matrix of a batch", "[tiles]", Tags)
    {
        constexpr int side = isEmulated<TestType> ? 16 : 64;
        constexpr int tall = 3 * side;
        Executor<TestType> const ex;
        Random random{11};
        for(auto const& kernel : {InWindows{{8, 8}, {side + 8, side + 8}}, InWindows{{tall - 9, side}, {9, 2 * side}}})
        {
            // By outer index, row, inner index and column, as the heads of an attention often are.
            Matrix<TestType, Half> a{ex, 2 * tall, 2 * tall, random};
            Matrix<TestType, float> c{ex, 2 * tall, 2 * tall, random};
            auto const asBatch = [&]<typename T>(Span<T, 2> flat)
            {
                auto const pitch = flat.pitches()[0];
                constexpr auto bytes = sizeof(T);
                return Span<T, 4>{flat.data(), Vec{2, 2, tall, tall}, Vec{pitch * tall, bytes * tall, pitch, bytes}};
            };
            Vec const extent{2, 2, kernel.extent[0], kernel.extent[0]};
            forEachTile(ex, extent, tile::Shape<Half, side, side, side>{}, kernel, asBatch(*c), asBatch(a.constant()));

            auto const wanted = [&](int row, int column)
            {
                int const i = row % tall - kernel.corner[0];
                int const j = column % tall - kernel.corner[1];
                if(std::min(i, j) < 0 || std::max(i, j) >= kernel.extent[0])
                    return c(row, column);
                double sum = 0;
                for(int k = column - j; k != column - j + kernel.extent[1]; ++k)
                    sum += a(row, k) * a(row - i + j, k);
                return sum;
            };
            CHECK(c.countWrong(wanted) == 0);
        }
    }
}
