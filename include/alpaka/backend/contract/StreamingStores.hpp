// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: stores that bypass the caches, for loops on the host. A plain store first reads the line that it is about
//! to overwrite.

#include <cstddef>

namespace alpaka::detail
{
    inline constexpr std::size_t cacheLineBytes = 64;

    struct PortableStreamingStores
    {
        //! Whether a loop that touches so many bytes should stream its results.
        static bool isWorthwhile(std::size_t /* bytes */)
        {
            return false;
        }

        //! Copies `cacheLineBytes`. \pre `destination` is the start of a cache line.
        static void storeLine(void* destination, void const* line)
        {
            __builtin_memcpy(destination, line, cacheLineBytes);
        }

        //! Orders the lines that this thread has stored before its later stores.
        static void fence()
        {
        }
    };

    //! A back end specialises this for its device.
    template<typename TDev>
    struct StreamingStores : PortableStreamingStores
    {
    };
}
