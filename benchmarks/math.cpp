// SPDX-License-Identifier: MPL-2.0

//! \file
//! The math functions without an accelerator beside <cmath>, on one core: in a forEach, and in a loop that stays
//! scalar.

#include "Harness.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace
{
    constexpr int count = 4096;

    template<typename TFunction>
    struct Apply
    {
        void operator()(int i, alpaka::Span<float> out, alpaka::Span<float const> in) const
        {
            out[i] = TFunction{}(in[i]);
        }
    };

    template<typename TFunction>
    [[gnu::noinline]] void applyOneByOne(float* out, float const volatile* in)
    {
        for(int i = 0; i != count; ++i)
            out[i] = TFunction{}(in[i]);
    }

    //! The arguments lie between `low` and `high`, in no order that a branch predictor would follow at once.
    template<typename TStandard, typename TOurs>
    void compare(bench::Harness& harness, std::string const& name, float low, float high, TStandard standard, TOurs)
    {
        alpaka::Executor<alpaka::TagCpuSerial> const ex;
        std::vector<float> in(count);
        std::vector<float> out(count);
        for(std::size_t i = 0; i != in.size(); ++i)
            in[i] = std::lerp(low, high, static_cast<float>(i * i * i % 4099) / 4099);
        auto const isClose = [&](float result, double argument)
        { return std::abs(double{result} - standard(argument)) <= 1e-6 * std::abs(standard(argument)); };
        harness.compare(
            {.name = name,
             .repeats = 100,
             .reset = [&] { std::ranges::fill(out, -9.F); },
             .isCorrect = [&] { return std::ranges::equal(out, in, isClose); }},
            {bench::repeating("<cmath>", [&] { alpaka::forEach(ex, count, Apply<TStandard>{}, out, in); }),
             bench::repeating("in a forEach", [&] { alpaka::forEach(ex, count, Apply<TOurs>{}, out, in); }),
             bench::repeating("one by one", [&] { applyOneByOne<TOurs>(out.data(), in.data()); })});
    }
}

#define COMPARE(NAME, low, high) \
    compare( \
        harness, #NAME, low, high, [](auto x) { return std::NAME(x); }, [](float x) { return alpaka::math::NAME(x); })

int main(int argc, char** argv)
{
    return bench::guarded(
        [&]
        {
            bench::Harness harness{argc, argv};
            harness.begin(getName(alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0)) + ", one core");
            COMPARE(exp, -10, 10);
            COMPARE(exp2, -10, 10);
            COMPARE(expm1, -10, 10);
            COMPARE(log, 0.01F, 100);
            COMPARE(log2, 0.01F, 100);
            COMPARE(log1p, -0.5F, 100);
            COMPARE(tanh, -4, 4);
            COMPARE(erf, -4, 4);
            COMPARE(erfc, -4, 4);
            COMPARE(sin, -10, 10);
            COMPARE(cos, -10, 10);
            COMPARE(sqrt, 0, 100);
            harness.finish();
        });
}
