// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! One lane's part in a warp operation.
    struct WarpCall
    {
        enum Kind : std::uint8_t
        {
            Shuffle, //!< Gives the `value` of the lane `source`.
            Ballot, //!< Gives the lanes whose `value` is 1.
            Sync,
            ActiveMask //!< Gives the lanes that stand at the same place, which `value` identifies.
        };

        Kind kind;
        std::uint8_t source;
        std::uint64_t lanes;
        std::uint64_t value;

        //! Places further down in a file get higher values.
        static WarpCall activeMaskAt(Site site)
        {
            auto const file = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(site.file));
            return {ActiveMask, 0, 0, std::uint64_t{site.line} << 42 | std::uint64_t{site.column % 1024} << 32 | file};
        }
    };
}
