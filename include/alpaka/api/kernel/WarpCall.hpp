// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>

#include <cstdint>

namespace alpaka::detail
{
    //! One lane's arguments to a warp operation. Fibers, the checker and the dialect's GPU engine all take this form.
    struct WarpCall
    {
        enum Kind : std::uint8_t
        {
            Shuffle, //!< Returns the `value` of the lane `source`.
            Ballot, //!< Returns the mask of the lanes whose `value` is 1.
            Sync,
            ActiveMask //!< Returns the mask of the lanes at the same call site, which `value` identifies.
        };

        Kind kind;
        std::uint8_t source;
        std::uint64_t lanes; //!< The mask of the lanes that take part.
        std::uint64_t value;

        //! A call site further down in a file gets a higher `value`.
        static WarpCall activeMaskAt(Site site)
        {
            auto const line = std::uint64_t{site.line} << 42;
            auto const column = std::uint64_t{site.column % 1024} << 32;
            auto const file = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(site.file));
            return {ActiveMask, 0, 0, line | column | file};
        }
    };
}
