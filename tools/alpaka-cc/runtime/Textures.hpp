// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What a texture object points to.

#include "Call.hpp"

#include <alpaka/texture/Shape.hpp>

#include <cstddef>

namespace alpaka::detail::dialect
{
    //! Texels, wherever they lie.
    struct Image
    {
        char const* texels;
        cudaChannelFormatDesc format;
        sampling::Shape shape;
        std::size_t rowPitch;
    };

    //! Checks the resource.
    Image imageOf(cudaResourceDesc const& resource);

    //! Checks the modes.
    sampling::Descriptor describe(Image const& image, cudaTextureDesc const& reading);

    inline constexpr std::size_t mostLinearTexels = std::size_t{1} << 28;

    void destroyTextureObjects();

    //! Call it before each launch. If the modes of a bound texture reference have changed, it waits for the device and
    //! then applies them.
    void updateReferences();
    void unbindReferences();
}
