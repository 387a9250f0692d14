// SPDX-License-Identifier: MPL-2.0

//! \file
//! Prints how a kernel with a barrier ran.

#include "../../loops/Probe.hpp"

#include <alpaka/parallel.hpp>

#include <cstdio>
#include <vector>

struct Reverse
{
    void operator()(auto const& acc, alpaka::Span<int> values, bool* asLoops) const
    {
        int const t = alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc).x();
        int const value = values[t];
        alpaka::syncBlockThreads(acc);
        values[2 - t] = value;
        *asLoops = test::runsAsLoops();
    }
};

int main()
{
    std::vector values{1, 2, 3};
    bool asLoops = false;
    alpaka::launch(alpaka::Executor{}, 1, 3, Reverse{}, values, &asLoops);
    std::puts(asLoops ? "loops" : "fibers");
    return values == std::vector{3, 2, 1} ? 0 : 1;
}
