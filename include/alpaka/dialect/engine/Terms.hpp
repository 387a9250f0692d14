// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>

namespace alpaka::detail::dialect
{
    //! Who must see an atomic as one, or a fence's order.
    enum class Scope
    {
        Block,
        Device,
        System
    };
}
