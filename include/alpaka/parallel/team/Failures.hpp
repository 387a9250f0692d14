// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The mistakes that show only while a team runs. A CPU throws; a GPU prints the same message and traps.

#include <alpaka/core/Assert.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>

#include <cstdio>
#include <stdexcept>

namespace alpaka::detail
{
    //! The message is the parts, with a number between each two.
    ALPAKA_FN_HOST_ACC inline void failTeamLimit(
        char const* start,
        long long wanted,
        char const* middle,
        long long limit,
        char const* end)
    {
#if ALPAKA_DETAIL_DEVICE_PASS
        printf("alpaka::Team: %s%lld%s%lld%s\n", start, wanted, middle, limit, end);
        trapKernel();
#else
        fail<std::length_error>({"alpaka::Team: ", start, wanted, middle, limit, end});
#endif
    }

    ALPAKA_FN_HOST_ACC inline void failNestedTeamCall()
    {
        char const* const message = "alpaka::Team: a function that one member runs cannot call the team, since the "
                                    "other members would not take part; write a plain loop there";
#if ALPAKA_DETAIL_DEVICE_PASS
        printf("%s\n", message);
        trapKernel();
#else
        fail<std::logic_error>({message});
#endif
    }
}
