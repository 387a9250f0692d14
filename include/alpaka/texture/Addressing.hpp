// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! From a coordinate to texels, along one axis, in the fixed-point arithmetic of a texture unit.

#include <alpaka/texture/Descriptor.hpp>

namespace alpaka::detail::sampling
{
    //! The offset of the border. A sum of offsets stays negative if it has this one among them.
    inline constexpr Offset outside = -(1LL << 60);

    //! Brings the position within one period of a repeating axis, or near the texture. NaN and subnormals count as 0.
    ALPAKA_DETAIL_FN_SAMPLER inline long long positionOutside(Axis const& axis, float coordinate)
    {
        bool const repeats = axis.address == TextureAddress::Wrap || axis.address == TextureAddress::Mirror;
        // Every float from 2^24 on is even, and so starts a period.
        float const limit = repeats ? 0x1p24F : 2 * axis.end;
        float const magnitude = __builtin_fabsf(coordinate);
        if(!(magnitude >= 0x1p-126F))
            return 0;
        float const scaled = (magnitude < limit ? coordinate : __builtin_copysignf(limit, coordinate)) * axis.scale;
        auto steps = static_cast<long long>(scaled);
        steps -= static_cast<float>(steps) > scaled ? 1 : 0;
        if(repeats)
            steps &= (static_cast<long long>(axis.scale) << (axis.address == TextureAddress::Mirror ? 1 : 0)) - 1;
        return steps * axis.stretch;
    }

    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline long long positionOf(Axis const& axis, float coordinate)
    {
        if(coordinate >= 0 && coordinate < axis.end) [[likely]]
            return static_cast<long long>(coordinate * axis.scale) * axis.stretch;
        return positionOutside(axis, coordinate);
    }

    //! \pre On a repeating axis, `index` lies within one texel of the first period.
    ALPAKA_DETAIL_FN_SAMPLER inline Offset offsetOf(Axis const& axis, long long index)
    {
        long long const last = axis.extent - 1;
        if(index >= 0 && index <= last)
            return index * axis.pitch;
        switch(axis.address)
        {
        case TextureAddress::Wrap:
            return index < 0 ? last * axis.pitch : 0;
        case TextureAddress::Clamp:
            return index < 0 ? 0 : last * axis.pitch;
        case TextureAddress::Mirror:
            return index < 0 || index > 2 * last ? 0 : (2 * last + 1 - index) * axis.pitch;
        default:
            return outside;
        }
    }

    [[gnu::noinline, gnu::pure]] ALPAKA_DETAIL_FN_SAMPLER inline Offset nearestOutside(
        Axis const& axis,
        float coordinate)
    {
        return offsetOf(axis, positionOutside(axis, coordinate) >> positionBits);
    }

    //! The offset of the texel that holds the coordinate.
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Offset nearest(Axis const& axis, float coordinate)
    {
        if(coordinate >= 0 && coordinate < axis.end) [[likely]]
            return (positionOf(axis, coordinate) >> positionBits) * axis.pitch;
        return nearestOutside(axis, coordinate);
    }

    //! The distance from the centre of texel 0, rounded to 256ths of a texel.
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline long long distanceOf(Axis const& axis, float coordinate)
    {
        constexpr int dropped = positionBits - 8;
        return (positionOf(axis, coordinate) + (1 << (dropped - 1)) - (128 << dropped)) >> dropped;
    }

    //! The two texels whose centres lie on either side of a coordinate.
    struct Neighbours
    {
        Offset low;
        Offset high;
        int fraction; //!< The weight of the high one, in 256ths.
    };

    ALPAKA_DETAIL_FN_SAMPLER inline Neighbours neighboursAtEdge(Axis const& axis, long long index, int fraction)
    {
        return {offsetOf(axis, index), offsetOf(axis, index + 1), axis.address == TextureAddress::Clamp ? 0 : fraction};
    }

    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline Neighbours neighbours(Axis const& axis, float coordinate)
    {
        auto const distance = distanceOf(axis, coordinate);
        auto const index = distance >> 8;
        auto const fraction = static_cast<int>(distance & 255);
        if(index >= 0 && index < axis.extent - 1) [[likely]]
            return {index * axis.pitch, (index + 1) * axis.pitch, fraction};
        return neighboursAtEdge(axis, index, fraction);
    }

    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline char const* texelAt(Descriptor const& texture, Offset offset)
    {
        return offset < 0 ? texture.border : texture.texels + offset;
    }
}
