// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The software sampler. It follows CUDA's texture fetching, and rounds where an H100 does.
//!
//! `TChannels` is the number of channels that the caller expects. It only selects the format that is read in line.
//! `TDecoder` reads the other formats. `start` is the offset of the layer or face to read.

#include <alpaka/texture/Addressing.hpp>
#include <alpaka/texture/Descriptor.hpp>

namespace alpaka::detail::sampling
{
    template<int TChannels>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel readWords(char const* texel)
    {
        unsigned words[4] = {};
        __builtin_memcpy(words, texel, sizeof(unsigned) * TChannels);
        return Texel{words[0], words[1], words[2], words[3]};
    }

    template<int TChannels>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Floats readFloats(char const* texel)
    {
        return __builtin_bit_cast(Floats, readWords<TChannels>(texel));
    }

    //! A texel without weight adds nothing, even if it is infinite or NaN.
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Floats weighted(Floats values, Integers weights)
    {
        auto const kept = __builtin_bit_cast(Floats, __builtin_bit_cast(Integers, values) & (weights != 0));
        return kept * (__builtin_convertvector(weights, Floats) * 0x1p-8F);
    }

    //! The weighted sum of four texels. If they have one channel, they share a vector.
    template<int TChannels, Floats (*TRead)(char const*)>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Floats sumOf(Quad const& quad)
    {
        auto const& [texels, weights] = quad;
        if constexpr(TChannels == 1)
        {
            auto const terms = weighted(
                Floats{TRead(texels[0])[0], TRead(texels[1])[0], TRead(texels[2])[0], TRead(texels[3])[0]}, weights);
            return Floats{(terms[0] + terms[2]) + (terms[1] + terms[3]), 0, 0, 0};
        }
        else
            return (weighted(TRead(texels[0]), Integers{} + weights[0])
                    + weighted(TRead(texels[2]), Integers{} + weights[2]))
                 + (weighted(TRead(texels[1]), Integers{} + weights[1])
                    + weighted(TRead(texels[3]), Integers{} + weights[3]));
    }

    //! Calls the codec's functions. A bare call through a pointer might write anything, and so make the kernel's loop
    //! reload all that it uses.
    struct IndirectDecoder
    {
        [[gnu::noinline, gnu::pure]] static Texel read(Codec const& codec, char const* texel) noexcept
        {
            return codec.read(texel);
        }

        [[gnu::noinline, gnu::pure]] static Texel blend(Codec const& codec, Quad const* quads, int count) noexcept
        {
            return codec.blend(quads, count);
        }
    };

    template<int TChannels, typename TDecoder>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel read(Descriptor const& texture, Offset offset)
    {
        char const* const texel = texelAt(texture, offset);
        return texture.codec.words == TChannels ? readWords<TChannels>(texel) : TDecoder::read(texture.codec, texel);
    }

    //! The quads are a pack, not an array, so that they stay in registers unless the codec is called.
    template<int TChannels, typename TDecoder, typename... TQuads>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel blend(
        Descriptor const& texture,
        TQuads const&... quads)
    {
        if(texture.codec.words == TChannels)
            return __builtin_bit_cast(Texel, (... + sumOf<TChannels, readFloats<TChannels>>(quads)));
        Quad const all[] = {quads...};
        return TDecoder::blend(texture.codec, all, sizeof...(quads));
    }

    //! Shares `weight` out, first along x and then along y. Each share is a whole number, and none is lost.
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Quad quadOf(
        Descriptor const& texture,
        Offset start,
        int weight,
        Neighbours const& x,
        Neighbours const& y)
    {
        int const right = (weight * x.fraction + 128) >> 8;
        int const left = weight - right;
        int const highLeft = (left * y.fraction + 127) >> 8;
        int const highRight = (right * y.fraction + 128) >> 8;
        Integers const weights{left - highLeft, right - highRight, highLeft, highRight};
        if((start | x.low | x.high | y.low | y.high) >= 0) [[likely]]
        {
            char const* const low = texture.texels + start + y.low;
            char const* const high = texture.texels + start + y.high;
            return {{low + x.low, low + x.high, high + x.low, high + x.high}, weights};
        }
        auto const at = [&](Offset row, Offset column) { return texelAt(texture, start + row + column); };
        return {{at(y.low, x.low), at(y.low, x.high), at(y.high, x.low), at(y.high, x.high)}, weights};
    }

    template<int TChannels, typename TDecoder = IndirectDecoder>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel sampleLinear(
        Descriptor const& texture,
        Offset start,
        float x)
    {
        return blend<TChannels, TDecoder>(texture, quadOf(texture, start, 256, neighbours(texture.axes[0], x), {}));
    }

    template<int TChannels, typename TDecoder = IndirectDecoder>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel sampleLinear(
        Descriptor const& texture,
        Offset start,
        float x,
        float y)
    {
        auto const& axes = texture.axes;
        return blend<TChannels, TDecoder>(
            texture, quadOf(texture, start, 256, neighbours(axes[0], x), neighbours(axes[1], y)));
    }

    template<int TChannels, typename TDecoder = IndirectDecoder>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel sampleLinear(
        Descriptor const& texture,
        Offset start,
        float x,
        float y,
        float z)
    {
        auto const columns = neighbours(texture.axes[0], x);
        auto const rows = neighbours(texture.axes[1], y);
        auto const planes = neighbours(texture.axes[2], z);
        return blend<TChannels, TDecoder>(
            texture,
            quadOf(texture, start + planes.low, 256 - planes.fraction, columns, rows),
            quadOf(texture, start + planes.high, planes.fraction, columns, rows));
    }

    template<int TChannels, typename TDecoder = IndirectDecoder, typename... TFloats>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel samplePoint(
        Descriptor const& texture,
        Offset start,
        TFloats... at)
    {
        Axis const* axis = texture.axes;
        ((start += nearest(*axis++, at)), ...);
        return read<TChannels, TDecoder>(texture, start);
    }

    //! Samples at the coordinate x, and in more dimensions also y and z.
    template<int TChannels, typename TDecoder = IndirectDecoder, typename... TFloats>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel sample(
        Descriptor const& texture,
        Offset start,
        TFloats... at)
    {
        return texture.filter == TextureFilter::Point ? samplePoint<TChannels, TDecoder>(texture, start, at...)
                                                      : sampleLinear<TChannels, TDecoder>(texture, start, at...);
    }

    //! Returns a texel of linear memory, without filtering or addressing. An index outside the texture gives zero.
    template<int TChannels, typename TDecoder = IndirectDecoder>
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Texel fetch(Descriptor const& texture, int index)
    {
        Axis const& axis = texture.axes[0];
        return index >= 0 && index < axis.extent ? read<TChannels, TDecoder>(texture, index * axis.pitch) : Texel{};
    }

    //! One channel of each of the four texels that linear filtering would blend.
    inline Texel gather(Descriptor const& texture, float x, float y, int channel)
    {
        auto const quad = quadOf(texture, 0, 256, neighbours(texture.axes[0], x), neighbours(texture.axes[1], y));
        auto const pick = [&](int k) -> unsigned { return texture.codec.read(quad.texels[k])[channel & 3]; };
        return Texel{pick(2), pick(3), pick(1), pick(0)};
    }
}
