// SPDX-License-Identifier: MPL-2.0

//! \file
//! A whole SAXPY program on the short interface, whose compile time script/bench-compile measures.

#include <alpaka/parallel.hpp>

int main()
{
    alpaka::Executor ex;
    auto x = alpaka::upload(ex, std::vector<float>(1000, 1.F));
    auto y = alpaka::upload(ex, std::vector<float>(1000, 2.F));
    auto saxpy = [] ALPAKA_FN_ACC(int i, alpaka::Span<float const> x, alpaka::Span<float> y) { y[i] += 2 * x[i]; };
    alpaka::forEach(ex, 1000, saxpy, x, y);
    return alpaka::reduce(ex, y, 0.F) == 4000.F ? 0 : 1;
}
