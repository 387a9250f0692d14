// SPDX-License-Identifier: MPL-2.0

//! \file
//! The parts of the software sampler that kernels call rather than inline.

#include <alpaka/dialect/texture/Fetch.hpp>
#include <alpaka/texture/Cubemap.hpp>
#include <alpaka/texture/Sample.hpp>

namespace alpaka::detail::dialect
{
    template<int TChannels>
    sampling::Texel CompiledSampler<TChannels>::read(sampling::Codec const& codec, char const* texel) noexcept
    {
        return codec.read(texel);
    }

    template<int TChannels>
    sampling::Texel CompiledSampler<TChannels>::linear(Descriptor const& unit, Offset start, float x) noexcept
    {
        return sampling::sampleLinear<TChannels>(unit, start, x);
    }

    template<int TChannels>
    sampling::Texel CompiledSampler<TChannels>::linear(Descriptor const& unit, Offset start, float x, float y) noexcept
    {
        return sampling::sampleLinear<TChannels>(unit, start, x, y);
    }

    template<int TChannels>
    sampling::Texel CompiledSampler<TChannels>::linear(
        Descriptor const& unit,
        Offset start,
        float x,
        float y,
        float z) noexcept
    {
        return sampling::sampleLinear<TChannels>(unit, start, x, y, z);
    }

    template<int TChannels>
    sampling::Texel CompiledSampler<TChannels>::cubemap(
        Descriptor const& unit,
        Offset start,
        float x,
        float y,
        float z) noexcept
    {
        return sampling::sampleCubemap<TChannels>(unit, start, x, y, z);
    }

    template<int TChannels>
    sampling::Texel CompiledSampler<TChannels>::gather(Descriptor const& unit, float x, float y, int channel) noexcept
    {
        return sampling::gather(unit, x, y, channel);
    }

    template struct CompiledSampler<1>;
    template struct CompiledSampler<2>;
    template struct CompiledSampler<4>;
}
