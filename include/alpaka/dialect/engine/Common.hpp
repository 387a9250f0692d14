// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>

#include <cstddef>

namespace alpaka::detail::dialect
{
    //! On a CPU.
    inline constexpr std::size_t maxDynamicSharedBytes = std::size_t{163} * 1024;

    //! Who must see an atomic as one, or a fence's order.
    enum class Scope
    {
        Block,
        Device,
        System
    };
}
