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
    inline constexpr int sliceHeight = bench::isOnGpu ? 32 : 1;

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
            int length = 0;
            visitEntries(side, row, [&](int, double) { ++length; });
            alpaka::atomicMax(&counts[row / sliceHeight], length * sliceHeight);
        }
    };

    struct Assemble
    {
        ALPAKA_FN_ACC void operator()(
            int row,
            int side,
            alpaka::Span<int const> sliceStarts,
            alpaka::Span<int> columns,
            Vector values,
            Vector b) const
        {
            int k = sliceStarts[row / sliceHeight] + row % sliceHeight;
            b[row] = 0;
            auto const add = [&](int column, double value)
            {
                columns[k] = column;
                values[k] = value;
                k += sliceHeight;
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
        auto sliceStarts = alpaka::alloc<int>(stage.ex, n / sliceHeight + 1);
        alpaka::memset(stage.ex, sliceStarts, 0);
        alpaka::forEach(stage.ex, n, CountEntries{}, side, sliceStarts);
        int const entries = alpaka::reduce(stage.ex, sliceStarts, 0);
        alpaka::exclusiveScan(stage.ex, sliceStarts, sliceStarts, 0);

        auto columns = alpaka::alloc<int>(stage.ex, entries);
        auto values = alpaka::alloc<double>(stage.ex, entries);
        auto b = alpaka::alloc<double>(stage.ex, n);
        auto x = alpaka::alloc<double>(stage.ex, n);
        alpaka::memset(stage.ex, columns, 0);
        alpaka::memset(stage.ex, values, 0);
        alpaka::forEach(stage.ex, n, Assemble{}, side, sliceStarts, columns, values, b);

        twin::cg::Solver solver{{n, sliceStarts.data(), columns.data(), values.data()}, x.data(), b.data(), iterations};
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
        Matrix<sliceHeight> const a{alpaka::span(sliceStarts), alpaka::span(columns), alpaka::span(values)};
        auto const record = [&](auto const& ex)
        {
            alpaka::Graph const graph{ex, [&] { solve(ex, alpaka::span(x), a, alpaka::span(b), iterations); }};
            return [graph] { graph.replay(); };
        };
        stage.compare(
            {.repeats = n < 100'000 ? 20 : 1,
             .work = iterations * (12. * entries + (80. + 4. / sliceHeight) * n) + 32. * n,
             .reset = [&] { alpaka::memset(stage.ex, x, 0); },
             .isCorrect = [&] { return stage.isTrueOfAll(n, IsSolved{}, x); }},
            twins,
            record);
    }
}
