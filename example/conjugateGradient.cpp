// SPDX-License-Identifier: MPL-2.0

//! \file
//! Solves Poisson's equation on a square by conjugate gradients. Every scalar stays on the device, so a batch of
//! iterations is one graph, and the host only looks at the residual between batches.

#include "support/ChosenBackEnd.hpp"

#include <alpaka/parallel.hpp>

#include <cmath>
#include <cstdio>
#include <vector>

namespace
{
    using alpaka::Span;
    using Cell = alpaka::Vec<alpaka::DimInt<2>, int>;

    constexpr int side = 96;
    constexpr int cells = side * side;
    constexpr int iterationsPerBatch = 20;
    constexpr double tolerance = 1e-10;

    //! `out = A in`, where A is the five-point Laplacian with zeros beyond the edges.
    struct Laplacian
    {
        ALPAKA_FN_ACC void operator()(Cell cell, Span<double> out, Span<double const> in) const
        {
            auto const [y, x] = cell;
            int const i = y * side + x;
            out[i] = 4 * in[i] - (x > 0 ? in[i - 1] : 0) - (x + 1 < side ? in[i + 1] : 0) - (y > 0 ? in[i - side] : 0)
                   - (y + 1 < side ? in[i + side] : 0);
        }
    };

    //! `y += sign * (numerator / denominator) * x`.
    struct AddMultiple
    {
        double sign;

        ALPAKA_FN_ACC void operator()(
            int i,
            Span<double> y,
            Span<double const> x,
            Span<double const> numerator,
            Span<double const> denominator) const
        {
            y[i] += sign * numerator[0] / denominator[0] * x[i];
        }
    };

    struct NextDirection
    {
        ALPAKA_FN_ACC void operator()(
            int i,
            Span<double> direction,
            Span<double const> residual,
            Span<double const> newNorm,
            Span<double const> oldNorm) const
        {
            direction[i] = residual[i] + newNorm[0] / oldNorm[0] * direction[i];
        }
    };

    //! Overwrites `solution` with the x of A x = `rightSide`, and returns the number of iterations.
    int solve(auto const& ex, auto& solution, auto const& rightSide)
    {
        auto const dot = [&](auto& result, auto const& a, auto const& b)
        { alpaka::transformReduceInto(ex, result, 0.0, alpaka::Plus{}, alpaka::Multiplies{}, a, b); };

        auto residual = alpaka::upload(ex, rightSide);
        auto direction = alpaka::upload(ex, rightSide);
        auto product = alpaka::alloc<double>(ex, cells);
        auto curvature = alpaka::alloc<double>(ex, 1);
        auto norm = alpaka::alloc<double>(ex, 1); // of the residual, squared
        auto nextNorm = alpaka::alloc<double>(ex, 1);
        alpaka::memset(ex, solution, 0);
        dot(norm, residual, residual);
        double const goal = tolerance * tolerance * alpaka::download(ex, norm)[0];

        auto const iterate = [&]
        {
            for(int iteration = 0; iteration != iterationsPerBatch; ++iteration)
            {
                alpaka::forEach(ex, Cell{side, side}, Laplacian{}, product, direction);
                dot(curvature, direction, product);
                alpaka::forEach(ex, cells, AddMultiple{+1}, solution, direction, norm, curvature);
                alpaka::forEach(ex, cells, AddMultiple{-1}, residual, product, norm, curvature);
                dot(nextNorm, residual, residual);
                alpaka::forEach(ex, cells, NextDirection{}, direction, residual, nextNorm, norm);
                std::swap(norm, nextNorm); // an even number of times, so each replay starts as this recording does
            }
        };
        static_assert(iterationsPerBatch % 2 == 0);
        alpaka::Graph const batch{ex, iterate};

        int iterations = 0;
        for(; iterations < cells && alpaka::download(ex, norm)[0] > goal; iterations += iterationsPerBatch)
            batch.replay();
        return iterations;
    }

    //! A product of two parabolas that vanish on the edges. Its second differences are known exactly.
    bool run(auto const& ex)
    {
        auto const parabola = [](int i) { return (i + 1.0) * (side - i) / cells; };
        std::vector<double> rightSide(cells);
        for(int i = 0; i != cells; ++i)
            rightSide[i] = 2 * (parabola(i / side) + parabola(i % side)) / cells;

        auto solution = alpaka::alloc<double>(ex, cells);
        alpaka::TimedEvent const start{ex};
        int const iterations = solve(ex, solution, alpaka::upload(ex, rightSide));
        double const seconds = alpaka::TimedEvent{ex}.secondsSince(start);

        auto const found = alpaka::download(ex, solution);
        double error = 0;
        for(int i = 0; i != cells; ++i)
            error += std::abs(found[i] - parabola(i / side) * parabola(i % side)) / cells;
        std::printf("%d iterations in %.1f ms; the mean error is %.1e\n", iterations, 1e3 * seconds, error);
        return error < tolerance;
    }
}

int main()
{
    return example::onChosenBackEnd([](auto const& ex) { return run(ex); });
}
