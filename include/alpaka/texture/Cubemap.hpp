// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Sampling in a direction. The faces are stored in the order +x, -x, +y, -y, +z, -z.

#include <alpaka/texture/Sample.hpp>

namespace alpaka::detail::sampling
{
    //! A point of the cube, in its face's normalised coordinates.
    struct FacePoint
    {
        int face;
        float s;
        float t;
    };

    //! Where the direction meets the cube. On an edge, z prevails over y, and y over x.
    ALPAKA_DETAIL_FN_SAMPLER inline FacePoint project(float x, float y, float z)
    {
        auto const onFace = [](int face, float major, float s, float t)
        { return FacePoint{face + (major < 0 ? 1 : 0), s / major * 0.5F + 0.5F, t / major * 0.5F + 0.5F}; };
        float const alongX = __builtin_fabsf(x);
        float const alongY = __builtin_fabsf(y);
        float const alongZ = __builtin_fabsf(z);
        if(alongZ >= alongX && alongZ >= alongY)
            return z == 0 ? FacePoint{4, 0.5F, 0.5F} : onFace(4, z, x, z < 0 ? y : -y);
        return alongY >= alongX ? onFace(2, y, y < 0 ? -x : x, z) : onFace(0, x, -z, x < 0 ? y : -y);
    }

    //! The texel in a column and row of a face. One step past an edge lies the edge of the adjoining face.
    inline char const* texelOfCube(Descriptor const& texture, Offset start, int face, long long column, long long row)
    {
        auto const extent = static_cast<float>(texture.axes[0].extent);
        auto const centre = [&](long long index)
        {
            float const coordinate = (2 * static_cast<float>(index) + 1) / extent - 1;
            // Only just past the edge, so that the projection hardly moves the other coordinate.
            return coordinate < -1 ? -1.000001F : coordinate > 1 ? 1.000001F : coordinate;
        };
        float const s = centre(column);
        float const t = centre(row);
        float const directions[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}};
        auto const point = project(directions[face][0], directions[face][1], directions[face][2]);
        return texture.texels + start + point.face * texture.facePitch + nearest(texture.axes[0], point.s)
             + nearest(texture.axes[1], point.t);
    }

    //! Linear filtering across edges. Only three texels meet at a corner, and they share the weight of the fourth.
    //! \pre The axes clamp.
    inline Texel blendSeamlessly(Descriptor const& texture, Offset start, FacePoint const& point)
    {
        auto const x = distanceOf(texture.axes[0], point.s);
        auto const y = distanceOf(texture.axes[1], point.t);
        auto const isPastEdge = [&](long long index) { return index < 0 || index >= texture.axes[0].extent; };
        auto quad = quadOf(texture, 0, 256, {0, 0, static_cast<int>(x & 255)}, {0, 0, static_cast<int>(y & 255)});
        for(int k = 0; k != 4; ++k)
        {
            auto const column = (x >> 8) + k % 2;
            auto const row = (y >> 8) + k / 2;
            quad.texels[k] = texelOfCube(texture, start, point.face, column, row);
            if(!isPastEdge(column) || !isPastEdge(row))
                continue;
            int const third = (quad.weights[k] + 1) / 3;
            quad.weights[k ^ 1] += third;
            quad.weights[k ^ 2] += third;
            quad.weights[k ^ 3] += quad.weights[k] - 2 * third;
            quad.weights[k] = 0;
        }
        return texture.codec.blend(&quad, 1);
    }

    //! Filters within the one face that the direction meets.
    //! \pre The axes have normalised coordinates.
    template<int TChannels, typename TDecoder>
    ALPAKA_DETAIL_FN_SAMPLER Texel sampleFace(Descriptor const& texture, Offset start, float x, float y, float z)
    {
        auto const point = project(x, y, z);
        return sample<TChannels, TDecoder>(texture, start + point.face * texture.facePitch, point.s, point.t);
    }

    //! Filters across the edges too, if the texture asks for that.
    template<int TChannels>
    Texel sampleCubemap(Descriptor const& texture, Offset start, float x, float y, float z)
    {
        if(texture.isSeamless && texture.filter == TextureFilter::Linear)
            return blendSeamlessly(texture, start, project(x, y, z));
        return sampleFace<TChannels, IndirectDecoder>(texture, start, x, y, z);
    }
}
