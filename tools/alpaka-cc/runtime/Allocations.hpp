// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the runtime knows of each range of memory.

#include "Call.hpp"

#include <cstddef>
#include <optional>

namespace alpaka::detail::dialect
{
    struct Allocation
    {
        char const* begin;
        std::size_t bytes;
        cudaMemoryType type;
        bool isOurs; //!< False for registered host memory and for a variable.

        //! \pre `address` lies within.
        [[nodiscard]] std::size_t bytesFrom(void const* address) const
        {
            return bytes - static_cast<std::size_t>(static_cast<char const*>(address) - begin);
        }
    };

    std::optional<Allocation> allocationAround(void const* address);

    //! Whether `address` is that of a global variable, as the `__device__` ones are.
    bool isGlobalVariable(void const* address, bool mustBeWritable);

    void freeAllocations();
}
