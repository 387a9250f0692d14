// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The arrays in which a halo's cells travel, and how the cells get there and back.
//!
//! HostBoxes and DeviceBoxes have `pack(field)` and `unpack(field)`, which submit work to the executor; `isPacked()`
//! and `awaitPacked()`, after which MPI may use `outgoing(link, field)` and `incoming(link, field)`.

#include <alpaka/core/Common.hpp>
#include <alpaka/mpi/HaloPlan.hpp>

#include <cstddef>
#include <vector>

namespace alpaka::detail::mpi
{
    inline std::size_t cellsOf(std::vector<Link> const& links)
    {
        return links.empty() ? 0 : links.back().first + links.back().extent.prod();
    }

    template<bool TPacks, typename T>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void moveCell(T& inBox, T& inField)
    {
        (TPacks ? inBox : inField) = TPacks ? inField : inBox;
    }
}
