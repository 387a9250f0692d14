// SPDX-License-Identifier: MPL-2.0

//! \file
//! Runs a kernel on every enabled accelerator and prints the names of those that got it right.

#include <alpaka/alpaka.hpp>

#include <iostream>
#include <tuple>
#include <vector>

struct Squares
{
    ALPAKA_FN_ACC void operator()(auto const& acc, int* squares, int count) const
    {
        for(int const i : alpaka::uniformElements(acc, count))
            squares[i] = i * i;
    }
};

template<typename TTag>
int run(TTag /*tag*/)
{
    using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>;
    constexpr int count = 100;
    constexpr int skipped = 77;

    auto const platform = alpaka::Platform<Acc>{};
    if(alpaka::getDevCount(platform) == 0)
        return skipped;
    auto const device = alpaka::getDevByIdx(platform, 0);
    auto queue = alpaka::Queue<Acc, alpaka::Blocking>{device};

    auto buffer = alpaka::allocBuf<int, int>(device, count);
    auto squares = std::vector<int>(count);
    auto view = alpaka::createView(alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0), squares.data(), count);
    auto const workDiv = alpaka::WorkDivMembers<alpaka::DimInt<1>, int>{4, 1, 1};
    alpaka::exec<Acc>(queue, workDiv, Squares{}, buffer.data(), count);
    alpaka::memcpy(queue, view, buffer);

    for(int i = 0; i < count; ++i)
        if(squares[i] != i * i)
            return 1;
    std::cout << alpaka::getAccName<Acc>() << '\n';
    return 0;
}

int main()
{
    return std::apply([](auto... tags) { return (run(tags) | ... | 0); }, alpaka::EnabledAccTags{});
}
