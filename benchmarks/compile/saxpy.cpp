// SPDX-License-Identifier: MPL-2.0

//! \file
//! A whole SAXPY program on the classic interface, whose compile time script/bench-compile measures.

#include <alpaka/alpaka.hpp>

using Acc = alpaka::TagToAcc<alpaka::meta::Front<alpaka::EnabledAccTags>, alpaka::DimInt<1>, int>;

struct SaxpyKernel
{
    ALPAKA_FN_ACC void operator()(Acc const& acc, int n, float a, float const* x, float* y) const
    {
        for(int const i : alpaka::uniformElements(acc, n))
            y[i] += a * x[i];
    }
};

int main()
{
    int const n = 1000;
    std::vector<float> const x(n, 1.F);
    std::vector<float> y(n, 2.F);

    auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0);
    alpaka::Queue<Acc, alpaka::Blocking> queue{device};
    auto deviceX = alpaka::allocBuf<float, int>(device, n);
    auto deviceY = alpaka::allocBuf<float, int>(device, n);
    alpaka::memcpy(queue, deviceX, x);
    alpaka::memcpy(queue, deviceY, y);
    alpaka::KernelCfg<Acc> const config{n, 1};
    auto const workDiv = alpaka::getValidWorkDiv(config, device, SaxpyKernel{}, n, 2.F, deviceX.data(), deviceY.data());
    alpaka::exec<Acc>(queue, workDiv, SaxpyKernel{}, n, 2.F, deviceX.data(), deviceY.data());
    alpaka::memcpy(queue, y, deviceY);
    alpaka::wait(queue);
    return y[n - 1] == 4.F ? 0 : 1;
}
