// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The system is an implicit step of the heat equation in a cube, with a right side made from a known solution.

#include "../Stage.hpp"
#include "ConjugateGradients.hpp"

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include "Cuda.hpp"
#else
#    include "OpenMp.hpp"
#endif

#include <cmath>
#include <vector>

namespace cg
{
    //! The condition number is below 3, so these gain ten digits.
    inline constexpr int iterations = 20;

    ALPAKA_FN_HOST_ACC inline double solution(int row)
    {
        return bench::scrambled(row) * 0x1p-32;
    }

    //! Calls `visit(column, value)` for the entries of a row, from left to right.
    template<typename TVisit>
    ALPAKA_FN_ACC void visitEntries(int side, int row, TVisit const& visit)
    {
        for(int stride = side * side; stride != 0; stride /= side)
            if(row / stride % side != 0)
                visit(row - stride, -1.0);
        visit(row, 12.0);
        for(int stride = 1; stride <= side * side; stride *= side)
            if(row / stride % side != side - 1)
                visit(row + stride, -1.0);
    }

    struct CountEntries
    {
        ALPAKA_FN_ACC void operator()(int row, int side, alpaka::Span<int> counts) const
        {
            visitEntries(side, row, [&](int, double) { ++counts[row]; });
        }
    };

    struct Assemble
    {
        ALPAKA_FN_ACC void operator()(
            int row,
            int side,
            alpaka::Span<int const> rowStarts,
            alpaka::Span<int> columns,
            Vector values,
            Vector b) const
        {
            int k = rowStarts[row];
            b[row] = 0;
            auto const add = [&](int column, double value)
            {
                columns[k] = column;
                values[k++] = value;
                b[row] += value * solution(column);
            };
            visitEntries(side, row, add);
        }
    };

    struct IsSolved
    {
        ALPAKA_FN_ACC bool operator()(int row, Input x) const
        {
            return std::abs(x[row] - solution(row)) < 1e-8;
        }
    };

    inline void compare(bench::Stage& stage, int side)
    {
        int const n = side * side * side;
        int const entries = 7 * n - 6 * side * side;
        auto rowStarts = alpaka::alloc<int>(stage.ex, n + 1);
        auto columns = alpaka::alloc<int>(stage.ex, entries);
        auto values = alpaka::alloc<double>(stage.ex, entries);
        auto b = alpaka::alloc<double>(stage.ex, n);
        auto x = alpaka::alloc<double>(stage.ex, n);
        alpaka::memset(stage.ex, rowStarts, 0);
        alpaka::forEach(stage.ex, n, CountEntries{}, side, rowStarts);
        alpaka::exclusiveScan(stage.ex, rowStarts, rowStarts, 0);
        alpaka::forEach(stage.ex, n, Assemble{}, side, rowStarts, columns, values, b);

        twin::cg::Solver solver{{n, rowStarts.data(), columns.data(), values.data()}, x.data(), b.data(), iterations};
        std::vector const twins{
            bench::repeating(
                twin::name, [&] { solver.solve(); }, twin::finish),
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
            bench::repeating(
                "no graph", [&] { solver.solveWithScalarsOnDevice(); }, twin::finish),
            bench::repeating(
                "no graph, host scalars", [&] { solver.solveWithScalarsOnHost(); }, twin::finish),
#endif
        };
        Matrix const a{alpaka::span(rowStarts), alpaka::span(columns), alpaka::span(values)};
        auto const record = [&](auto const& ex)
        {
            alpaka::Graph const graph{ex, [&] { solve(ex, alpaka::span(x), a, alpaka::span(b), iterations); }};
            return [graph] { graph.replay(); };
        };
        stage.compare(
            {.repeats = n < 100'000 ? 20 : 1,
             .work = iterations * (12. * entries + 84. * n) + 32. * n,
             .reset = [&] { alpaka::memset(stage.ex, x, 0); },
             .isCorrect = [&] { return stage.isTrueOfAll(n, IsSolved{}, x); }},
            twins,
            record);
    }
}
