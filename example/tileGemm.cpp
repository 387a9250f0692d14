// SPDX-License-Identifier: MPL-2.0

//! \file
//! A layer of a neural network in one kernel: `out = max(in * weights + bias, 0)`, on matrices of 16-bit floats.

#include "support/ChosenBackEnd.hpp"
#include "support/RandomArray.hpp"

#include <alpaka/tile.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace tile = alpaka::tile;
using alpaka::Span;
using alpaka::Vec;
using Number = alpaka::BFloat16;

struct Layer
{
    template<typename TTeam>
    ALPAKA_FN_ACC void operator()(
        TTeam const& team,
        int row,
        int column,
        Span<Number, 2> out,
        Span<Number const, 2> in,
        Span<Number const, 2> weights,
        Span<float const> bias) const
    {
        constexpr int m = TTeam::rows;
        constexpr int n = TTeam::columns;
        constexpr int k = TTeam::depth;

        auto sum = tile::broadcast<m, n>(tile::load<1, n>(team, bias, column));
        auto const step = [&](int, auto const& a, auto const& b) { tile::multiplyAdd(sum, a, b); };
        tile::stagedLoop(
            team, in.extent(1), step, tile::across<m, k>(in, row, 0), tile::down<k, n>(weights, 0, column));

        auto const activated = tile::map([](float x) { return alpaka::math::max(x, 0.F); }, sum);
        tile::store(out, row, column, tile::convert<Number>(activated));
    }
};

bool run(auto const& ex)
{
    constexpr int samples = 150;
    constexpr int inputs = 200;
    constexpr int outputs = 300;
    example::RandomArray<Number, 2> const in{{samples, inputs}, 1};
    example::RandomArray<Number, 2> const weights{{inputs, outputs}, 2};
    example::RandomArray<float, 1> const bias{{outputs}, 3};
    auto out = alpaka::alloc<Number>(ex, Vec{samples, outputs});

    alpaka::forEachTile(
        ex, Vec{samples, outputs}, tile::Shape<Number>{}, Layer{}, out, in.on(ex), weights.on(ex), bias.on(ex));

    auto const result = alpaka::download(ex, out);
    int wrong = 0;
    for(int i = 0; i != samples; ++i)
        for(int j = 0; j != outputs; ++j)
        {
            double sum = bias(j);
            for(int k = 0; k != inputs; ++k)
                sum += in(i, k) * weights(k, j);
            double const wanted = std::max(sum, 0.);
            wrong += std::abs(result[i * outputs + j] - wanted) <= wanted / 256 + 1e-4 ? 0 : 1;
        }
    std::printf("%d of %d outputs are wrong\n", wrong, samples * outputs);
    return wrong == 0;
}

int main()
{
    return example::onChosenBackEnd([](auto const& ex) { return run(ex); });
}
