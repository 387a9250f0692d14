// SPDX-License-Identifier: MPL-2.0

//! \file
//! Runs a lambda and a function object on the back end that ALPAKA_DEVICE names, and prints which compiler built them.
//! With an argument, it also prints their least times.

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cstdio>
#include <vector>

namespace
{
    struct Saxpy
    {
        ALPAKA_FN_ACC void operator()(int i, alpaka::Span<float const> x, alpaka::Span<float> y) const
        {
            y[i] += 2 * x[i];
        }
    };
}

template<typename TExecutor>
int run(TExecutor& ex, int argc, char** /*argv*/)
{
    int const n = 1 << 16;
    int const rounds = argc > 1 ? 1000 : 1;
    auto x = alpaka::upload(ex, std::vector<float>(n, 1.F));
    auto y = alpaka::upload(ex, std::vector<float>(n, 0.F));
    auto const microseconds = [&](auto const& function)
    {
        double least = 1e9;
        for(int round = 0; round != rounds; ++round)
        {
            alpaka::TimedEvent const start{ex};
            alpaka::forEach(ex, n, function, x, y);
            least = std::min(least, alpaka::TimedEvent{ex}.secondsSince(start));
        }
        return least * 1e6;
    };

    auto const saxpy
        = [] ALPAKA_FN_ACC(int i, alpaka::Span<float const> in, alpaka::Span<float> out) { out[i] += 2 * in[i]; };
    double const ofLambda = microseconds(saxpy);
    double const ofObject = microseconds(Saxpy{});

    std::printf("%s compiler\n", ALPAKA_MODE_GPU_COMPILER ? "GPU" : "host");
    if(argc > 1)
        std::printf("lambda %.1f us, function object %.1f us\n", ofLambda, ofObject);
    return alpaka::download(ex, y) == std::vector<float>(n, 4.F * static_cast<float>(rounds)) ? 0 : 1;
}

ALPAKA_MAIN(run);
