// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../apps/Stage.hpp"
#include "Sparse.hpp"
#include "SparseTwins.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sparse
{
    inline constexpr int rowCount = 1 << 22;

    //! How long the rows are, and how far from the diagonal their entries lie.
    struct Pattern
    {
        char const* name;
        int (*lengthOf)(int row);
        int bandwidth;
    };

    //! Half of all rows have fewer than 4 entries, one in a thousand over 2000, and the longest 262144.
    inline int powerLawLength(int row)
    {
        double const quantile = (bench::scrambled(static_cast<std::uint64_t>(row) << 32) + 1.) * 0x1p-32;
        return static_cast<int>(std::min(2 / quantile, 262'144.));
    }

    inline constexpr Pattern patterns[]
        = {{"7 a row, banded", [](int) { return 7; }, 1024},
           {"27 a row, banded", [](int) { return 27; }, 1024},
           {"27 a row, scattered", [](int) { return 27; }, rowCount},
           {"power law, banded", powerLawLength, 1024},
           {"power law, scattered", powerLawLength, rowCount}};

    //! All values are small integers, so every order of summation gives the same.
    inline void compare(bench::Stage& stage, Pattern const& pattern)
    {
        auto const valueFor = [](std::size_t seed) { return static_cast<float>(bench::scrambled(seed) % 7) - 3; };
        std::vector<float> x(rowCount);
        for(std::size_t i = 0; i != x.size(); ++i)
            x[i] = valueFor(~i);

        std::vector<int> starts{0};
        std::vector<int> columns;
        std::vector<float> values;
        std::vector<float> wanted;
        for(int row = 0; row != rowCount; ++row)
        {
            // The entries ascend, one in each part of the band.
            int const length = pattern.lengthOf(row);
            int const part = std::max(pattern.bandwidth / length, 1);
            int const first = std::clamp(row - part * length / 2, 0, rowCount - part * length);
            float sum = 0;
            for(int k = 0; k != length; ++k)
            {
                auto const offset = bench::scrambled(columns.size() << 8) % static_cast<unsigned>(part);
                columns.push_back(first + k * part + static_cast<int>(offset));
                values.push_back(valueFor(values.size()));
                sum += values.back() * x[static_cast<std::size_t>(columns.back())];
            }
            starts.push_back(static_cast<int>(columns.size()));
            wanted.push_back(sum);
        }

        auto const startBuffer = alpaka::upload(stage.ex, starts);
        auto const columnBuffer = alpaka::upload(stage.ex, columns);
        auto const valueBuffer = alpaka::upload(stage.ex, values);
        auto const xBuffer = alpaka::upload(stage.ex, x);
        auto yBuffer = alpaka::alloc<float>(stage.ex, rowCount);
        alpaka::wait(stage.ex);
        Matrix const a{alpaka::span(startBuffer), alpaka::span(columnBuffer), alpaka::span(valueBuffer)};
        auto const in = alpaka::span(xBuffer);
        auto const out = alpaka::span(yBuffer);
        auto contenders = twin::sparse::contenders(a, in, out);
        alpaka::TeamWork const meanLength{values.size() / rowCount};
        contenders.push_back(bench::repeating(
            "a team for each row",
            [&] { alpaka::forEachTeam(stage.ex, rowCount, meanLength, MultiplyRow{}, a, in, out); },
            [&] { alpaka::wait(stage.ex); }));
        stage.compare(
            {.repeats = bench::isOnGpu ? 8 : 2,
             .work = 8. * static_cast<double>(values.size()) + 12. * rowCount,
             .reset = [&] { alpaka::memset(stage.ex, yBuffer, 0xff); },
             .isCorrect = [&] { return alpaka::download(stage.ex, yBuffer) == wanted; }},
            contenders,
            [=](auto const& ex) { return [=, product = TiledProduct{ex, a}] { product(in, out); }; });
    }
}
