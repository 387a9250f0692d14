// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/texture/Software.hpp>
#include <alpaka/api/host/texture/Storage.hpp>
#include <alpaka/backend/cpu/Memory.hpp>

namespace alpaka::detail
{
    template<>
    struct TextureOps<DevCpu> : SoftwareTextureOps<DevCpu>
    {
    };
}
