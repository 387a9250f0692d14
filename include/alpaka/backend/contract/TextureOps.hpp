// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: textures that a texture unit reads.

#include <alpaka/api/host/texture/Software.hpp>

namespace alpaka::detail
{
    //! How a back end provides textures on `TDev`. By default they lie in its ordinary memory. A specialisation has
    //! static `create<TextureFormat>(device, shape, modes)`, which returns a TextureStorage, and
    //! `copy(queue, storage, rows)`.
    template<typename TDev>
    struct TextureOps : SoftwareTextureOps<TDev>
    {
    };
}
