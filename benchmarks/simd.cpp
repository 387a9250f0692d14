// SPDX-License-Identifier: MPL-2.0

//! \file
//! The same code on one core: with scalars, and with packs.

#include "Harness.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <vector>

namespace
{
    namespace simd = alpaka::simd;
    using Tag = alpaka::TagCpuSerial;

    constexpr int width = 768;
    constexpr int height = 512;
    constexpr int maxSteps = 256;

    template<typename T>
    [[gnu::noinline]] void handWritten(T* steps)
    {
        for(int row = 0; row != height; ++row)
            for(int column = 0; column != width; ++column)
            {
                T const cx = T(column) / 256 - 2;
                T const cy = T(row) / 256 - 1;
                T x = 0;
                T y = 0;
                int step = 0;
                for(; step != maxSteps && x * x + y * y < 4; ++step)
                {
                    T const nextX = x * x - y * y + cx;
                    y = 2 * x * y + cy;
                    x = nextX;
                }
                steps[row * width + column] = T(step);
            }
    }

    template<typename TPack>
    [[gnu::noinline]] void withPacks(simd::Scalar<TPack>* steps)
    {
        using T = simd::Scalar<TPack>;
        for(int row = 0; row != height; ++row)
            for(int column = 0; column != width; column += int{simd::lanes<TPack>})
            {
                TPack const cx = (simd::iota<TPack>() + T(column)) / 256 - 2;
                TPack const cy = T(row) / 256 - 1;
                TPack x = 0;
                TPack y = 0;
                TPack count = 0;
                for(int step = 0; step != maxSteps; ++step)
                {
                    auto const inside = x * x + y * y < 4;
                    if(simd::none(inside))
                        break;
                    count += simd::blend(inside, T{1}, T{0});
                    TPack const nextX = x * x - y * y + cx;
                    y = 2 * x * y + cy;
                    x = nextX;
                }
                simd::store(steps + std::ptrdiff_t{row} * width + column, count);
            }
    }

    template<typename T>
    void mandelbrot(bench::Harness& harness, std::string const& type)
    {
        constexpr std::size_t lanes = simd::nativeLanes<T, Tag>;
        std::vector<T> expected(std::size_t{width} * height);
        std::vector<T> steps(expected.size());
        handWritten(expected.data());
        harness.compare(
            {"Mandelbrot, " + type, 1, 0, [&] { std::ranges::fill(steps, -1); }, [&] { return steps == expected; }},
            {bench::repeating("scalar by hand", [&] { handWritten(steps.data()); }),
             bench::repeating(type, [&] { withPacks<T>(steps.data()); }),
             bench::repeating(std::to_string(lanes) + " lanes", [&] { withPacks<simd::Native<T, Tag>>(steps.data()); }),
             bench::repeating(
                 std::to_string(2 * lanes) + " lanes", [&] { withPacks<alpaka::Simd<T, 2 * lanes>>(steps.data()); })});
    }

    template<typename TPack>
    [[gnu::noinline]] void dampedWave(std::vector<simd::Scalar<TPack>>& out, std::vector<simd::Scalar<TPack>> const& in)
    {
        namespace math = alpaka::math;
        math::MathStdLib const context;
        for(std::size_t i = 0; i != in.size(); i += simd::lanes<TPack>)
        {
            auto const x = simd::load<TPack>(&in[i]);
            simd::store(&out[i], math::exp(context, -x) * math::sin(context, x) + math::log(context, x));
        }
    }

    template<typename T>
    void functions(bench::Harness& harness, std::string const& type)
    {
        std::vector<T> in(4096);
        for(std::size_t i = 0; i != in.size(); ++i)
            in[i] = T(i * 1237 % in.size() + 1) / 200;
        auto expected = in;
        auto out = in;
        dampedWave<T>(expected, in);
        auto const isClose = [](T a, T b) { return std::abs(a - b) < 20 * std::numeric_limits<T>::epsilon(); };
        using Pack = simd::Native<T, Tag>;
        harness.compare(
            {"exp, sin and log, " + type,
             100,
             0,
             [&] { out = in; },
             [&] { return std::ranges::equal(out, expected, isClose); }},
            {bench::repeating(type, [&] { dampedWave<T>(out, in); }),
             bench::repeating(std::to_string(simd::lanes<Pack>) + " lanes", [&] { dampedWave<Pack>(out, in); })});
    }
}

int main(int argc, char** argv)
{
    return bench::guarded(
        [&]
        {
            bench::Harness harness{argc, argv};
            harness.begin(alpaka::getName(alpaka::Executor<Tag>{}.device()) + ", one core");
            mandelbrot<float>(harness, "float");
            mandelbrot<double>(harness, "double");
            functions<float>(harness, "float");
            functions<double>(harness, "double");
            harness.finish();
        });
}
