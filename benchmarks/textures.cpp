// SPDX-License-Identifier: MPL-2.0

//! \file
//! The software sampler on one core, beside interpolation written by hand.

#include "Harness.hpp"

#include <alpaka/parallel.hpp>
#include <alpaka/texture.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace
{
    using alpaka::Span;
    using alpaka::TextureFilter;
    using Index = alpaka::Vec<alpaka::DimInt<2>, int>;

    constexpr int side = 512;

    //! A square image that clamps, with exact weights.
    template<typename T, TextureFilter TFilter>
    struct ByHand
    {
        [[nodiscard]] float at(int y, int x) const
        {
            return texels[std::clamp(y, 0, side - 1) * side + std::clamp(x, 0, side - 1)];
        }

        float operator()(float y, float x) const
        {
            constexpr float shift = TFilter == TextureFilter::Linear ? 0.5F : 0;
            auto const row = static_cast<int>(std::floor(y - shift));
            auto const column = static_cast<int>(std::floor(x - shift));
            if constexpr(TFilter == TextureFilter::Point)
                return scale * at(row, column);
            auto const mix = [](float low, float high, float part) { return low + (high - low) * part; };
            float const across = x - shift - static_cast<float>(column);
            float const low = mix(at(row, column), at(row, column + 1), across);
            float const high = mix(at(row + 1, column), at(row + 1, column + 1), across);
            return scale * mix(low, high, y - shift - static_cast<float>(row));
        }

        T const* texels;
        float scale;
    };

    struct Rotate
    {
        template<typename TImage>
        void operator()(Index i, TImage const& image, Span<float, 2> out) const
        {
            constexpr float centre = side / 2.F;
            float const y = static_cast<float>(i.y()) - centre;
            float const x = static_cast<float>(i.x()) - centre;
            out[i] = image(centre + 0.875F * y + 0.484375F * x, centre + 0.875F * x - 0.484375F * y);
        }
    };

    template<typename T, TextureFilter TFilter>
    void compare(bench::Harness& harness, std::string const& name, float scale)
    {
        alpaka::Executor<alpaka::TagCpuSerial> const ex;
        Index const extent{side, side};
        std::vector<T> texels(std::size_t{side} * side);
        for(std::size_t i = 0; i != texels.size(); ++i)
            texels[i] = static_cast<T>(i * i % 251);
        auto const texture = uploadTexture<alpaka::Sampler<float, 2>>(ex, Span{texels.data(), extent}, {TFilter});
        ByHand<T, TFilter> const byHand{texels.data(), scale};

        auto out = alpaka::alloc<float>(ex, extent);
        auto const rotate
            = [&](auto const& image) { return [&] { alpaka::forEach(ex, extent, Rotate{}, image, out); }; };
        rotate(byHand)();
        auto const expected = alpaka::download(ex, out);
        auto const isClose = [&](float a, float b) { return std::abs(a - b) <= 2 * scale; };
        harness.compare(
            {.name = name,
             .repeats = 10,
             .reset = [&] { alpaka::fill(ex, out, -9.F); },
             .isCorrect = [&] { return std::ranges::equal(alpaka::download(ex, out), expected, isClose); }},
            {bench::repeating("by hand", rotate(byHand)), bench::repeating("alpaka", rotate(texture))});
    }
}

int main(int argc, char** argv)
{
    return bench::guarded(
        [&]
        {
            bench::Harness harness{argc, argv};
            harness.begin(getName(alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0)) + ", one core");
            compare<float, TextureFilter::Point>(harness, "rotate 512 x 512 floats, point", 1);
            compare<float, TextureFilter::Linear>(harness, "rotate 512 x 512 floats, linear", 1);
            compare<std::uint8_t, TextureFilter::Linear>(harness, "rotate 512 x 512 bytes, linear", 1 / 255.F);
            harness.finish();
        });
}
