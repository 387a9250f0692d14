// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The host as a device, with its queues and memory. It exists in every build, whatever back ends are enabled.

#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/cpu/Interprocess.hpp>
#include <alpaka/backend/cpu/Memory.hpp>
#include <alpaka/backend/cpu/StandardViews.hpp>

namespace alpaka::detail
{
    inline DevCpu hostDevice()
    {
        return PlatformOps<PlatformCpu>::device();
    }
}
