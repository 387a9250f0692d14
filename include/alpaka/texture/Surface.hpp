// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Surfaces: the bytes of a texture, read and written without filtering or conversion.

#include <alpaka/texture/Descriptor.hpp>

namespace alpaka::detail::sampling
{
    //! The rows lie without gaps. Layers and faces count as slices.
    struct Surface
    {
        char* bytes;
        int rowBytes;
        int rows;
        int slices;
        bool isVolume;
    };

    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline char* placeAt(Surface const& surface, int x, int y, int z)
    {
        return surface.bytes + (Offset{z} * surface.rows + y) * surface.rowBytes + x;
    }

    //! Returns the nearest `size` bytes within the surface, or null if a row is shorter than that.
    [[gnu::noinline, gnu::pure]] ALPAKA_DETAIL_FN_SAMPLER inline char* nearestPlace(
        Surface const& surface,
        int size,
        int x,
        int y,
        int z)
    {
        auto const clamp = [](int index, int last) { return index < 0 ? 0 : index < last ? index : last; };
        if(surface.rowBytes < size)
            return nullptr;
        // As in a texture, a negative layer stands for the last.
        int const slice = z < 0 && !surface.isVolume ? surface.slices - 1 : clamp(z, surface.slices - 1);
        return placeAt(surface, clamp(x, (surface.rowBytes / size - 1) * size), clamp(y, surface.rows - 1), slice);
    }

    //! The `size` bytes that start at byte `x` of a row, or null if they lie outside and do not clamp.
    //! \pre `x` is a multiple of `size`, which is a power of two.
    [[gnu::always_inline]] ALPAKA_DETAIL_FN_SAMPLER inline char* locate(
        Surface const& surface,
        int size,
        int x,
        int y,
        int z,
        bool clamps)
    {
        auto const isBelow
            = [](int index, int end) { return static_cast<unsigned>(index) < static_cast<unsigned>(end); };
        if(isBelow(x, surface.rowBytes & -size) && isBelow(y, surface.rows) && isBelow(z, surface.slices)) [[likely]]
            return placeAt(surface, x, y, z);
        return clamps ? nearestPlace(surface, size, x, y, z) : nullptr;
    }
}
