// SPDX-License-Identifier: MPL-2.0

//! \file
//! Attention, causal or not: `out = softmax(queries * transposed(keys) / sqrt(width)) * values`, for each head.
//!
//! A team takes some queries, and goes through the keys once. It never stores the scores: whenever a row's largest
//! score grows, it scales down what it has summed so far.

#include "support/ChosenBackEnd.hpp"
#include "support/RandomArray.hpp"

#include <alpaka/tile.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numbers>
#include <vector>

namespace tile = alpaka::tile;
using alpaka::Vec;
using Number = alpaka::BFloat16;
using Output = alpaka::Span<Number, 3>; // by head, token and feature
using Input = alpaka::Span<Number const, 3>;

struct Attention
{
    static constexpr float never = -std::numeric_limits<float>::infinity();

    template<typename TTeam>
    ALPAKA_FN_ACC void operator()(TTeam const& team, int head, int row, int, Output out, Input q, Input k, Input v)
        const
    {
        constexpr int rows = TTeam::rows;
        constexpr int width = TTeam::columns;
        constexpr int depth = TTeam::depth;
        auto const tokens = static_cast<int>(k.extent(1));
        auto const seenBy = [*this, tokens](int query) { return isCausal && query < tokens ? query + 1 : tokens; };

        auto const queries = tile::load<rows, width>(team, q[head], row, 0);
        auto top = tile::filled<rows, 1>(team, +never);
        auto total = tile::filled<rows, 1>(team, 0.F);
        auto sum = tile::filled<rows, width>(team, 0.F);

        auto const step = [&](int first, auto const& keys, auto const& values)
        {
            auto scores = tile::multiply(queries, tile::transposed(keys));
            if(first + depth > seenBy(row))
                scores = tile::mapIndexed(
                    [=](int i, int j, float score) { return first + j < seenBy(row + i) ? score : +never; }, scores);

            auto const raised = [scale = scale](float old, float best) { return alpaka::math::max(old, best * scale); };
            auto const newTop = tile::map(raised, top, tile::reduceRows(scores, alpaka::Maximum{}));
            auto const weigh
                = [scale = scale](float score, float best) { return tile::flushedExp2(score * scale - best); };
            auto const weights = tile::map(weigh, scores, newTop);
            auto const decay = tile::map([](float drop) { return tile::flushedExp2(drop); }, top - newTop);

            top = newTop;
            sum = sum * decay;
            total = total * decay + tile::reduceRows(weights, alpaka::Plus{});
            tile::multiplyAdd(sum, tile::convert<Number>(weights), values);
        };
        auto const keys = tile::down<depth, width>(k[head], 0, 0);
        tile::stagedLoop(team, seenBy(row + rows - 1), step, keys, tile::down<depth, width>(v[head], 0, 0));
        tile::store(out[head], row, 0, tile::convert<Number>(sum * (1 / total)));
    }

    bool isCausal;
    float scale; //!< For powers of 2.
};

template<int TWidth, typename TExecutor>
void attend(TExecutor const& ex, bool isCausal, Output out, Input q, Input k, Input v)
{
    Attention const attention{isCausal, std::numbers::log2e_v<float> / std::sqrt(float{TWidth})};
    auto const extent = alpaka::castVec<int>(out.extents());
    alpaka::forEachTile(ex, extent, tile::Shape<Number, tile::any, TWidth>{}, attention, out, q, k, v);
}

bool run(auto const& ex, bool isCausal)
{
    constexpr int heads = 2;
    constexpr int tokens = 270;
    constexpr int width = 64;
    example::RandomArray<Number, 3> const q{{heads, tokens, width}, 1};
    example::RandomArray<Number, 3> const k{{heads, tokens, width}, 2};
    example::RandomArray<Number, 3> const v{{heads, tokens, width}, 3};
    auto out = alpaka::alloc<Number>(ex, Vec{heads, tokens, width});
    std::array const inputs{q.on(ex), k.on(ex), v.on(ex)};
    attend<width>(ex, isCausal, out, inputs[0], inputs[1], inputs[2]);

    auto const result = alpaka::download(ex, out);
    int wrong = 0;
    for(int head = 0; head != heads; ++head)
        for(int query = 0; query < tokens; query += 7)
        {
            std::vector<double> sums(width);
            double total = 0;
            for(int key = 0; key != (isCausal ? query + 1 : tokens); ++key)
            {
                double score = 0;
                for(int i = 0; i != width; ++i)
                    score += q(head, query, i) * k(head, key, i);
                double const weight = std::exp(score / std::sqrt(width));
                total += weight;
                for(int i = 0; i != width; ++i)
                    sums[i] += weight * v(head, key, i);
            }
            for(int i = 0; i != width; ++i)
                wrong += std::abs(result[(head * tokens + query) * width + i] - sums[i] / total) < 0.02 ? 0 : 1;
        }
    std::printf("%s: %d of the checked outputs are wrong\n", isCausal ? "causal" : "full", wrong);
    return wrong == 0;
}

int main()
{
    return example::onChosenBackEnd([](auto const& ex) { return run(ex, false) && run(ex, true); });
}
