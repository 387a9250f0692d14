// SPDX-License-Identifier: MPL-2.0

//! \file
//! Filters an image with a 5 x 5 mask: two-dimensional buffers, pitches, and an argument that is a struct.

#include "support/EachBackEnd.hpp"

#include <alpaka/alpaka.hpp>

#include <numeric>
#include <vector>

using Dim = alpaka::DimInt<2>;
using Vec = alpaka::Vec<Dim, int>;

struct Mask
{
    static constexpr int side = 5;
    int weights[side][side];
};

//! A kernel gets a pointer and a pitch, since a GPU pads the rows of a buffer.
struct Image
{
    int* pixels;
    int pitchBytes;

    template<typename TView>
    static Image of(TView& view)
    {
        return {view.data(), alpaka::getPitchesInBytes(view)[0]};
    }

    ALPAKA_FN_ACC int& operator()(int y, int x) const
    {
        return reinterpret_cast<int*>(reinterpret_cast<char*>(pixels) + static_cast<std::ptrdiff_t>(y) * pitchBytes)[x];
    }
};

struct FilterKernel
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const& acc, Vec extent, Mask mask, Image in, Image out) const
    {
        for(auto const [y, x] : alpaka::uniformElementsND(acc, extent))
        {
            int sum = 0;
            for(int dy = 0; dy != Mask::side; ++dy)
                for(int dx = 0; dx != Mask::side; ++dx)
                    sum += mask.weights[dy][dx] * in(y + dy, x + dx);
            out(y, x) = sum;
        }
    }
};

int main()
{
    return example::onEachBackEnd(
        []<typename TTag>(TTag)
        {
            using Acc = alpaka::TagToAcc<TTag, Dim, int>;
            auto const host = alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0);
            auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0);
            alpaka::Queue<Acc, alpaka::Blocking> queue{device};

            Vec const outer{104, 67};
            Vec const inner = outer - Vec::all(Mask::side - 1);
            std::vector<int> ramp(outer.prod());
            std::iota(ramp.begin(), ramp.end(), 0);
            auto in = alpaka::allocBuf<int, int>(device, outer);
            auto out = alpaka::allocBuf<int, int>(device, inner);
            alpaka::memcpy(queue, in, alpaka::createView(host, ramp, outer));

            Mask const binomial{
                {{1, 4, 6, 4, 1}, {4, 16, 24, 16, 4}, {6, 24, 36, 24, 6}, {4, 16, 24, 16, 4}, {1, 4, 6, 4, 1}}};
            auto const workDiv = alpaka::getValidWorkDiv<Acc>(device, inner, Vec{1, 4}, false);
            alpaka::exec<Acc>(queue, workDiv, FilterKernel{}, inner, binomial, Image::of(in), Image::of(out));

            // A symmetric mask turns a ramp into its own middle value, times the sum of the weights.
            auto result = alpaka::allocBuf<int, int>(host, inner);
            alpaka::memcpy(queue, result, out);
            bool isRight = true;
            alpaka::meta::ndLoopIncIdx(
                inner,
                [&](Vec const& i) { isRight = isRight && result[i] == 256 * ((i.y() + 2) * outer.x() + i.x() + 2); });
            return isRight;
        });
}
