// SPDX-License-Identifier: MPL-2.0

//! \file
//! Adds two vectors: allocate, copy, launch, copy back.

#include "support/EachBackEnd.hpp"

#include <alpaka/alpaka.hpp>

#include <cstddef>
#include <numeric>
#include <vector>

struct AddKernel
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, std::size_t n, float const* a, float* b) const
    {
        for(auto const i : alpaka::uniformElements(acc, n))
            b[i] += a[i];
    }
};

template<typename TAcc>
void add(std::vector<float> const& a, std::vector<float>& b)
{
    auto const device = alpaka::getDevByIdx(alpaka::Platform<TAcc>{}, 0);
    alpaka::Queue<TAcc, alpaka::NonBlocking> queue{device};

    std::size_t const n = a.size();
    auto deviceA = alpaka::allocBuf<float, std::size_t>(device, n);
    auto deviceB = alpaka::allocBuf<float, std::size_t>(device, n);
    alpaka::memcpy(queue, deviceA, a);
    alpaka::memcpy(queue, deviceB, b);

    std::size_t const perThread = std::is_same_v<alpaka::Dev<TAcc>, alpaka::DevCpu> ? 4096 : 1;
    alpaka::KernelCfg<TAcc> const config{n, perThread, false};
    auto const workDiv = alpaka::getValidWorkDiv(config, device, AddKernel{}, n, deviceA.data(), deviceB.data());
    alpaka::exec<TAcc>(queue, workDiv, AddKernel{}, n, deviceA.data(), deviceB.data());

    alpaka::memcpy(queue, b, deviceB);
    alpaka::wait(queue);
}

int main()
{
    return example::onEachBackEnd(
        []<typename TTag>(TTag)
        {
            std::vector<float> a(100'003);
            std::iota(a.begin(), a.end(), 1.F);
            std::vector<float> b(a.rbegin(), a.rend());
            add<alpaka::TagToAcc<TTag, alpaka::DimInt<1>, std::size_t>>(a, b);
            return b == std::vector<float>(a.size(), 100'004.F);
        });
}
