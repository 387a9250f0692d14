// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Surfaces: the bytes of a texture, read and written without filtering or conversion.

#include <alpaka/texture/Descriptor.hpp>

namespace alpaka::detail::sampling
{
    //! Dense. Layers and faces count as slices.
    struct Surface
    {
        char* bytes;
        int rowBytes;
        int rows;
        int slices;
        bool isVolume;
    };

    //! The `size` bytes that start at byte `x` of a row, or null if they lie outside and do not clamp.
    //! \pre `x` is a multiple of `size`.
    [[gnu::always_inline]] inline char* locate(Surface const& surface, int size, int x, int y, int z, bool clamps)
    {
        int const lastX = surface.rowBytes - size;
        if(x < 0 || x > lastX || y < 0 || y >= surface.rows || z < 0 || z >= surface.slices) [[unlikely]]
        {
            if(!clamps || lastX < 0)
                return nullptr;
            auto const clamp = [](int index, int last) { return index < 0 ? 0 : index < last ? index : last; };
            x = clamp(x, lastX / size * size);
            y = clamp(y, surface.rows - 1);
            // As in a texture, a negative layer stands for the last.
            z = z < 0 && !surface.isVolume ? surface.slices - 1 : clamp(z, surface.slices - 1);
        }
        return surface.bytes + (Offset{z} * surface.rows + y) * surface.rowBytes + x;
    }
}
