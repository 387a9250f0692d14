// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A function may declare its index in a narrower type than the extent's, as long as that holds every index.
//! Only a scalar can narrow: a Vec converts to no other Vec.

#include <alpaka/core/Assert.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/Parameter.hpp>

#include <cstdint>
#include <cstdio>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace alpaka::detail
{
    //! The most indices that `function(index, args...)` can tell apart, or 0 if it takes all that `TExtent` has.
    template<typename TExtent, typename TFunction, typename... TArgs>
    consteval std::uint64_t findMaxIndices()
    {
        if constexpr(std::is_integral_v<TExtent>)
        {
            constexpr int digits
                = std::numeric_limits<ReceivedAs<FirstParameter<TFunction, TArgs...>, TExtent>>::digits;
            if constexpr(digits < std::numeric_limits<TExtent>::digits)
                return std::uint64_t{1} << digits;
        }
        return 0;
    }

    template<typename TExtent, typename TFunction, typename... TArgs>
    inline constexpr std::uint64_t maxIndices = findMaxIndices<TExtent, TFunction, TArgs...>();

    template<typename TExtent, typename TFunction, typename... TArgs>
    void checkIndexWidth([[maybe_unused]] char const* call, [[maybe_unused]] std::uint64_t count)
    {
        if constexpr(constexpr auto most = maxIndices<TExtent, TFunction, TArgs...>; most != 0)
            if(count > most)
                fail<std::length_error>(
                    {"alpaka::",
                     call,
                     ": the extent is ",
                     count,
                     ", but the function's index type ends at ",
                     most - 1,
                     "; give the index the extent's type"});
    }

    //! Checks one index within a kernel, for a function whose signature the host cannot see. It prints and traps.
    template<typename TExtent, typename TFunction, typename... TArgs>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void checkOpaqueIndex([[maybe_unused]] TExtent const& index)
    {
#if ALPAKA_DETAIL_DEVICE_PASS
        if constexpr(isDeviceOnlyLambda<TFunction>)
            if constexpr(constexpr auto most = maxIndices<TExtent, TFunction, TArgs...>; most != 0)
                if(static_cast<std::uint64_t>(index) >= most)
                {
                    printf("alpaka: the function's index type cannot hold the extent; give it the extent's type\n");
                    trapKernel();
                }
#endif
    }
}
