// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The arrays in which a halo's cells travel, and how the cells get there and back.
//!
//! HostHaloBuffers and DeviceHaloBuffers have the same members. `pack(field)` and `unpack(field)` submit work to the
//! executor. Once `isPacked()` is true or `awaitPacked()` has returned, MPI may use `outgoing(link, field)` and
//! `incoming(link, field)`.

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
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void moveCell(T& inBuffer, T& inField)
    {
        if constexpr(TPacks)
            inBuffer = inField;
        else
            inField = inBuffer;
    }
}
