// SPDX-License-Identifier: MPL-2.0

//! \file
//! One step of a small transformer: a block of causal attention and a perceptron, and then each token's likeliest
//! successor. Every kernel but the embedding gives a row or a dot product to a team. Plain loops in double check it.

#include "support/ChosenBackEnd.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <limits>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace
{
    using alpaka::Plus;
    using alpaka::Span;
    using alpaka::Vec;
    using Matrix = Span<float, 2>;
    using ConstMatrix = Span<float const, 2>;

    constexpr int tokens = 24;
    constexpr int heads = 4;
    constexpr int headSize = 16;
    constexpr int features = heads * headSize;
    constexpr int hidden = 4 * features;
    constexpr int vocabulary = 100;

    struct Embed
    {
        ALPAKA_FN_ACC void operator()(int token, int j, Matrix x, Span<int const> words, ConstMatrix table) const
        {
            x(token, j) = table(words[token], j);
        }
    };

    struct LayerNorm
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int token, Matrix out, ConstMatrix x) const
        {
            float const mean = team.reduce(features, 0.F, Plus{}, [&](int j) { return x(token, j); }) / features;
            auto const deviation = [&](int j) { return x(token, j) - mean; };
            float const squares
                = team.reduce(features, 0.F, Plus{}, [&](int j) { return deviation(j) * deviation(j); });
            float const scale = alpaka::math::rsqrt(squares / features + 1e-5F);
            team.forEach(features, [&](int j) { out(token, j) = deviation(j) * scale; });
        }
    };

    enum class Then : char
    {
        Store,
        StoreGelu,
        Add
    };

    //! `out` gets the products of the rows of `x` with those of `weights`.
    struct Linear
    {
        ALPAKA_FN_ACC void operator()(
            auto const& team,
            int token,
            int i,
            Then then,
            Matrix out,
            ConstMatrix x,
            ConstMatrix weights) const
        {
            float sum = team.reduce(x.extent(1), 0.F, Plus{}, [&](int j) { return x(token, j) * weights(i, j); });
            if(then == Then::StoreGelu)
                sum *= alpaka::math::erfc(-sum / alpaka::math::constants::sqrt2_v<float>) / 2;
            team.once([&] { out(token, i) = then == Then::Add ? out(token, i) + sum : sum; });
        }
    };

    //! A row of `qkv` has a token's queries, then its keys, and then its values, each for all heads.
    struct Attend
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int head, int token, Matrix out, ConstMatrix qkv) const
        {
            auto const part = [&](auto matrix, int which)
            {
                return alpaka::subspan(
                    matrix, alpaka::whole, alpaka::Slice{which * features + head * headSize, headSize});
            };
            auto const query = part(qkv, 0)[token];
            auto const keys = part(qkv, 1);
            auto const values = alpaka::transposed(part(qkv, 2));

            int const seen = token + 1;
            auto const scores = team.template scratch<float>(seen);
            auto const score = [&](int other)
            {
                float dot = 0;
                for(int j = 0; j != headSize; ++j)
                    dot += query[j] * keys(other, j);
                return scores[other] = dot * alpaka::math::rsqrt(float{headSize});
            };
            float const top = team.reduce(seen, std::numeric_limits<float>::lowest(), alpaka::Maximum{}, score);
            float const sum
                = team.reduce(seen, 0.F, Plus{}, [&](int k) { return scores[k] = alpaka::math::exp(scores[k] - top); });
            auto const mix = [&](int j)
            {
                float mixed = 0;
                for(int other = 0; other != seen; ++other)
                    mixed += scores[other] * values(j, other);
                part(out, 0)(token, j) = mixed / sum;
            };
            team.forEach(headSize, mix);
        }
    };

    struct ChooseWord
    {
        ALPAKA_FN_ACC void operator()(auto const& team, int token, Span<int> next, ConstMatrix logits) const
        {
            auto const candidate = [&](int word) { return std::pair<float, int>{logits(token, word), word}; };
            int const best = team.reduce(vocabulary, candidate(0), alpaka::Maximum{}, candidate).second;
            team.once([&] { next[token] = best; });
        }
    };

    //! Each matrix has a row for each of its outputs.
    struct Model
    {
        Model()
        {
            std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): every run has the same model
            std::uniform_real_distribution<float> weight{-0.3F, 0.3F};
            for(auto* const matrix : {&table, &toQkv, &fromHeads, &up, &down})
                std::ranges::generate(*matrix, [&] { return weight(random); });
            std::ranges::generate(words, [&] { return static_cast<int>(random() % vocabulary); });
        }

        std::vector<float> table = std::vector<float>(std::size_t{vocabulary} * features);
        std::vector<float> toQkv = std::vector<float>(std::size_t{3} * features * features);
        std::vector<float> fromHeads = std::vector<float>(std::size_t{features} * features);
        std::vector<float> up = std::vector<float>(std::size_t{hidden} * features);
        std::vector<float> down = std::vector<float>(std::size_t{features} * hidden);
        std::vector<int> words = std::vector<int>(tokens);
    };

    //! Returns the logits of all tokens, and the likeliest successor of each.
    auto step(auto const& ex, Model const& model)
    {
        auto const activations = [&](int columns) { return alpaka::alloc<float>(ex, Vec{tokens, columns}); };
        auto const linear = [&](Then then, auto& out, auto const& in, std::vector<float> const& weights)
        {
            Vec const shape{alpaka::span(out).extent(1), alpaka::span(in).extent(1)};
            auto const onDevice = alpaka::upload(ex, weights, shape);
            alpaka::forEachTeam(
                ex, alpaka::getExtents(out), alpaka::TeamWork{shape.x()}, Linear{}, then, out, in, onDevice);
        };
        auto x = activations(features);
        auto normed = activations(features);
        auto qkv = activations(3 * features);
        auto mixed = activations(features);
        auto wide = activations(hidden);
        auto logits = activations(vocabulary);
        auto next = alpaka::alloc<int>(ex, tokens);

        auto const table = alpaka::upload(ex, model.table, Vec{vocabulary, features});
        alpaka::forEach(ex, Vec{tokens, features}, Embed{}, x, alpaka::upload(ex, model.words), table);
        alpaka::forEachTeam(ex, tokens, LayerNorm{}, normed, x);
        linear(Then::Store, qkv, normed, model.toQkv);
        alpaka::SharedBytes const scores{tokens * sizeof(float)};
        alpaka::forEachTeam(ex, Vec{heads, tokens}, alpaka::TeamWork{tokens}, scores, Attend{}, mixed, qkv);
        linear(Then::Add, x, mixed, model.fromHeads);
        alpaka::forEachTeam(ex, tokens, LayerNorm{}, normed, x);
        linear(Then::StoreGelu, wide, normed, model.up);
        linear(Then::Add, x, wide, model.down);
        linear(Then::Store, logits, x, model.table);
        alpaka::forEachTeam(ex, tokens, ChooseWord{}, next, logits);
        return std::pair{alpaka::download(ex, logits), alpaka::download(ex, next)};
    }

    //! The same model, a token at a time.
    class Reference
    {
    public:
        using Row = std::vector<double>;

        Row logitsAfter(Model const& model, int word)
        {
            auto const embedding = model.table.begin() + std::ptrdiff_t{word} * features;
            Row x(embedding, embedding + features);
            m_seen.push_back(times(model.toQkv, normed(x)));
            std::ranges::transform(x, times(model.fromHeads, attended()), x.begin(), Plus{});
            auto wide = times(model.up, normed(x));
            for(double& value : wide)
                value *= (1 + std::erf(value / std::sqrt(2.))) / 2;
            std::ranges::transform(x, times(model.down, wide), x.begin(), Plus{});
            return times(model.table, x);
        }

    private:
        static Row times(std::vector<float> const& weights, Row const& x)
        {
            Row product;
            for(auto row = weights.begin(); row != weights.end(); row += std::ssize(x))
                product.push_back(std::inner_product(x.begin(), x.end(), row, 0.));
            return product;
        }

        static Row normed(Row x)
        {
            double const mean = std::accumulate(x.begin(), x.end(), 0.) / features;
            double const variance = std::inner_product(x.begin(), x.end(), x.begin(), 0.) / features - mean * mean;
            for(double& value : x)
                value = (value - mean) / std::sqrt(variance + 1e-5);
            return x;
        }

        [[nodiscard]] Row attended() const
        {
            Row mixed(features);
            for(int j = 0; j != features; ++j)
            {
                int const first = j - j % headSize;
                auto const query = m_seen.back().begin() + first;
                double sum = 0;
                for(auto const& other : m_seen)
                {
                    double const dot
                        = std::inner_product(query, query + headSize, other.begin() + features + first, 0.);
                    double const weight = std::exp(dot / std::sqrt(headSize));
                    sum += weight;
                    mixed[j] += weight * other[2 * features + j];
                }
                mixed[j] /= sum;
            }
            return mixed;
        }

        std::vector<Row> m_seen;
    };

    bool run(auto const& ex)
    {
        Model const model;
        auto const [logits, next] = step(ex, model);
        Reference reference;
        double error = 0;
        int agreeing = 0;
        for(int token = 0; token != tokens; ++token)
        {
            auto const wanted = reference.logitsAfter(model, model.words[token]);
            for(int word = 0; word != vocabulary; ++word)
                error += std::abs(logits[token * vocabulary + word] - wanted[word]) / (tokens * vocabulary);
            agreeing += next[token] == std::ranges::max_element(wanted) - wanted.begin() ? 1 : 0;
        }
        std::printf("%d of %d successors agree; the mean error of a logit is %.1e\n", agreeing, tokens, error);
        return agreeing == tokens && error < 1e-4;
    }
}

int main()
{
    return example::onChosenBackEnd([](auto const& ex) { return run(ex); });
}
