// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The cases that the benchmarks of arrays have on every device. The values are 0 and 1, so all sums are exact.

#include "Harness.hpp"

#include <alpaka/parallel.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace bench
{
    struct ElementAt
    {
        ALPAKA_FN_HOST_ACC float operator()(int z, int y, int x, alpaka::Span<float const, 3> in) const
        {
            return in(z, y, x);
        }
    };

    //! A cube of floats as the input, and as much room for the output.
    template<typename TTag>
    struct ArrayBenchmarks
    {
        static constexpr int side = 512;
        static constexpr std::size_t count = std::size_t{side} * side * side;
        static constexpr double bytes = count * sizeof(float);
        static constexpr int repeats = alpaka::hasWarps<TTag> ? 16 : 2;

        explicit ArrayBenchmarks(Harness& harnessToUse) : harness(harnessToUse), values(count)
        {
            std::uint32_t state = 1;
            for(auto& value : values)
            {
                state = state * 1'664'525U + 1'013'904'223U;
                value = state >> 28 == 0 ? 1.F : 0.F;
            }
            in = alpaka::upload(ex, values, alpaka::Vec{side, side, side}, alpaka::Dense{});
            out = alpaka::alloc<float>(ex, count);
            harness.begin(alpaka::getName(ex));
        }

        template<typename TStep>
        [[nodiscard]] Contender queued(std::string const& name, TStep const& step) const
        {
            return repeating(name, step, [this] { alpaka::wait(ex); });
        }

        //! A case that moves so many bytes, and must leave `expected` at the start of `out`.
        Case expecting(std::string const& name, double movedBytes, std::vector<float> const& expected)
        {
            auto const written = alpaka::span(out).slice(0, expected.size());
            return {
                name,
                repeats,
                movedBytes,
                [this, written] { alpaka::fill(ex, written, -1.F); },
                [this, written, &expected] { return alpaka::download(ex, written) == expected; }};
        }

        void sum()
        {
            std::vector<float> expected(1);
            for(float const value : values)
                expected[0] += value;
            auto const total = alpaka::span(out).slice(0, 1);
            auto const byIndex
                = [&] { alpaka::forEachReduceInto(ex, total, in.extents(), 0.F, alpaka::Plus{}, ElementAt{}, in); };
            harness.compare(
                expecting("sum, 512^3", bytes, expected),
                {queued("1-D reduce", [&] { alpaka::reduceInto(ex, total, alpaka::Span{in.data(), count}, 0.F); }),
                 queued("3-D reduce", [&] { alpaka::reduceInto(ex, total, in, 0.F); }),
                 queued("transposed", [&] { alpaka::reduceInto(ex, total, alpaka::transposed(in), 0.F); }),
                 queued("3-D forEachReduce", byIndex)});
        }

        //! `addTwins(contenders, rows, columns, axis)` may put hand-written loops ahead of ours.
        template<typename TAddTwins>
        void sumAlong(TAddTwins const& addTwins)
        {
            for(int const axis : {1, 0})
                for(std::size_t const length : {3, 8, 32, 100, 1 << 10, 1 << 17, 1 << 25})
                {
                    auto const name = (axis == 1 ? "sums of rows of " : "sums of columns of ") + std::to_string(length);
                    if(!harness.wants(name))
                        continue;
                    std::vector<float> expected(count / length);
                    auto const rows = axis == 1 ? expected.size() : length;
                    auto const columns = axis == 1 ? length : expected.size();
                    for(std::size_t y = 0; y != rows; ++y)
                        for(std::size_t x = 0; x != columns; ++x)
                            expected[axis == 1 ? y : x] += values[y * columns + x];

                    alpaka::Span const matrix{in.data(), alpaka::Vec{rows, columns}};
                    auto const sums = alpaka::span(out).slice(0, expected.size());
                    std::vector<Contender> contenders;
                    addTwins(contenders, rows, columns, axis);
                    contenders.push_back(
                        queued("reduceAlong", [&] { alpaka::reduceAlong(ex, sums, matrix, axis, 0.F); }));
                    auto const moved = static_cast<double>((matrix.size() + sums.size()) * sizeof(float));
                    harness.compare(expecting(name, moved, expected), contenders);
                }
        }

        void transpose()
        {
            constexpr std::size_t rows = 8192;
            constexpr std::size_t columns = count / rows;
            std::string const name = "transposing copy, 8192 x 16384";
            if(!harness.wants(name))
                return;
            std::vector<float> expected(count);
            for(std::size_t y = 0; y != rows; ++y)
                for(std::size_t x = 0; x != columns; ++x)
                    expected[x * rows + y] = values[y * columns + x];
            alpaka::Span const source{in.data(), alpaka::Vec{rows, columns}};
            alpaka::Span const target{out.data(), alpaka::Vec{columns, rows}};
            harness.compare(
                expecting(name, 2 * bytes, expected),
                std::vector{queued("memcpy", [&] { alpaka::memcpy(ex, target, alpaka::transposed(source)); })});
        }

        Harness& harness;
        alpaka::Executor<TTag> ex;
        std::vector<float> values;
        alpaka::Buffer<float, 3, TTag> in;
        alpaka::Buffer<float, 1, TTag> out;
    };
}
