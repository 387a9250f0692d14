// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>

#include <cstddef>

namespace alpaka::detail::dialect
{
    //! The most dynamic shared memory that a block can have on a CPU.
    inline constexpr std::size_t maxDynamicSharedBytes = std::size_t{163} * 1024;

    //! The threads among which an operation is atomic, or for which a fence orders accesses.
    enum class Scope
    {
        Block,
        Device,
        System
    };
}
