// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/IndexRange.hpp>

#include <cstdint>

namespace alpaka::detail
{
    //! How a back end whose device is the host runs plain loops within a host task. By default one thread runs them.
    template<typename TLauncher>
    struct HostLoops
    {
        //! Whether `forEach` is such a loop. Otherwise it is a kernel, with a thread for each index.
        static constexpr bool runsForEach = false;

        //! How many workers `run` may use when it is called from this thread.
        static std::uint64_t workers()
        {
            return 1;
        }

        //! Calls `body(IndexRange)` with ranges that together hold each of [0, count) once, and waits for all calls.
        template<typename TBody>
        static void run(std::uint64_t count, TBody const& body)
        {
            if(count != 0)
                body(IndexRange{0, count});
        }
    };
}
