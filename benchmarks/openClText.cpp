// SPDX-License-Identifier: MPL-2.0

#include "OpenClText.hpp"

#include <alpaka/rtc.hpp>

bench::Contender bench::openClText(
    char const* source,
    plainCuda::Shape shape,
    int n,
    std::span<float> out,
    std::span<float> in)
{
    alpaka::Executor<alpaka::TagCpuThreads> const ex;
    auto const kernel = alpaka::rtc::Program{ex, alpaka::rtc::Language::OpenCl, source}.kernel("twin");
    alpaka::Vec const blocks{shape.blocksY, shape.blocksX};
    alpaka::Vec const threads{shape.threadsY, shape.threadsX};
    return repeating(
        "alpaka::rtc",
        [=] { alpaka::launch(ex, blocks, threads, kernel, n, alpaka::span(out), alpaka::span(in)); },
        [=] { alpaka::wait(ex); });
}
