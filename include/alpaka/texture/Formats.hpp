// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The formats of texels. Only code that creates a texture, or samples it on a GPU, needs this header.

#include <alpaka/core/Half.hpp>
#include <alpaka/texture/Descriptor.hpp>
#include <alpaka/texture/Sample.hpp>

#include <type_traits>

namespace alpaka::detail::sampling
{
    //! The greatest value of an integer channel of `TBytes`, which reads as 1.0.
    template<typename TChannel, int TBytes = sizeof(TChannel)>
    inline constexpr float unity = (1 << (8 * TBytes - (std::is_signed_v<TChannel> ? 1 : 0))) - 1;

    //! Integers keep their value, and Half becomes float.
    template<typename TChannel, int TChannels>
    ALPAKA_DETAIL_FN_SAMPLER auto widen(char const* texel)
    {
        TChannel channels[4] = {};
        __builtin_memcpy(channels, texel, sizeof(TChannel) * TChannels);
        if constexpr(std::is_integral_v<TChannel>)
            return Integers{channels[0], channels[1], channels[2], channels[3]};
        else
            return Floats{channels[0], channels[1], channels[2], channels[3]};
    }

    template<typename TChannel, int TChannels>
    ALPAKA_DETAIL_FN_SAMPLER Floats widenToFloats(char const* texel)
    {
        return __builtin_convertvector(widen<TChannel, TChannels>(texel), Floats);
    }

    //! The lowest signed integer has no positive counterpart, and also reads as -1.
    ALPAKA_DETAIL_FN_SAMPLER inline Texel normalise(Floats values, float one)
    {
        Floats const lowest{-1, -1, -1, -1};
        values /= one;
        return __builtin_bit_cast(Texel, values < lowest ? lowest : values);
    }

    template<typename TChannel, int TChannels>
    ALPAKA_DETAIL_FN_SAMPLER Texel readElements(char const* texel) noexcept
    {
        if constexpr(sizeof(TChannel) == 4)
            return readWords<TChannels>(texel);
        else
            return __builtin_bit_cast(Texel, widen<TChannel, TChannels>(texel));
    }

    template<typename TChannel, int TChannels>
    ALPAKA_DETAIL_FN_SAMPLER Texel readNormalised(char const* texel) noexcept
    {
        return normalise(widenToFloats<TChannel, TChannels>(texel), unity<TChannel>);
    }

    //! Like the hardware, it rounds a blend of Half to 11 significant bits, and one of integers to 16 bits.
    template<typename TChannel, int TChannels>
    ALPAKA_DETAIL_FN_SAMPLER Texel blendQuads(Quad const* quads, int count) noexcept
    {
        Floats sum{};
        for(int k = 0; k != count; ++k)
            sum += sumOf<TChannels, widenToFloats<TChannel, TChannels>>(quads[k]);
        if constexpr(std::is_same_v<TChannel, float>)
            return __builtin_bit_cast(Texel, sum);
        else if constexpr(std::is_same_v<TChannel, Half>)
            return (__builtin_bit_cast(Texel, sum) + 0x1000U) & ~0x1fffU;
        else
        {
            constexpr float one = unity<TChannel, 2>;
            constexpr float lift = std::is_signed_v<TChannel> ? 0x1p15F : 0; // since the conversion rounds towards zero
            auto const rounded = __builtin_convertvector(sum * (one / unity<TChannel>)+(lift + 0.5F), Integers);
            return normalise(__builtin_convertvector(rounded, Floats) - lift, one);
        }
    }

    //! `TIsNormalised` maps integers of 8 or 16 bits to the floats from 0, or -1, to 1.
    template<typename TChannel, int TChannels, bool TIsNormalised>
    constexpr Codec codecOf()
    {
        constexpr int words = sizeof(TChannel) == 4 ? TChannels : 0;
        if constexpr(TIsNormalised)
        {
            constexpr NarrowChannel integers[2][2]
                = {{NarrowChannel::UInt8, NarrowChannel::Int8}, {NarrowChannel::UInt16, NarrowChannel::Int16}};
            constexpr auto narrow = integers[sizeof(TChannel) == 2][std::is_signed_v<TChannel>];
            return {&readNormalised<TChannel, TChannels>, &blendQuads<TChannel, TChannels>, words, narrow};
        }
        else if constexpr(std::is_integral_v<TChannel>)
            return {&readElements<TChannel, TChannels>, nullptr, words, NarrowChannel::None};
        else
        {
            constexpr auto narrow = std::is_same_v<TChannel, Half> ? NarrowChannel::Half : NarrowChannel::None;
            return {&readElements<TChannel, TChannels>, &blendQuads<TChannel, TChannels>, words, narrow};
        }
    }
}
