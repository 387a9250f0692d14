// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! A limit for each dimension of a launch.
    struct PerDimension
    {
        std::uint64_t x;
        std::uint64_t y;
        std::uint64_t z;
        std::uint64_t further;

        [[nodiscard]] constexpr std::uint64_t along(std::size_t d, std::size_t dimensions) const
        {
            auto const fromLast = dimensions - 1 - d;
            return fromLast == 0 ? x : fromLast == 1 ? y : fromLast == 2 ? z : further;
        }
    };

    //! What a device allows a launch, whatever its dimension and index type. Cheap enough to consult every time.
    struct LaunchLimits
    {
        PerDimension blocks;
        PerDimension threads;
        std::uint64_t threadsPerBlock;
        std::size_t sharedBytes;
        std::size_t sharedBytesOnRequest = 0; //!< The higher limit that `launch` has, where there is one.

        [[nodiscard]] constexpr std::size_t maxSharedBytes(bool onRequest) const
        {
            return onRequest && sharedBytesOnRequest > sharedBytes ? sharedBytesOnRequest : sharedBytes;
        }
    };

    //! The block that runs fastest, where the grid leaves a choice.
    struct FastBlock
    {
        std::uint64_t threads;
        std::uint64_t rowThreads; //!< Along the last dimension, before the others get their turn.
    };

    //! What else a program may ask about an accelerator.
    struct Capacity
    {
        std::uint64_t processors;
        std::uint64_t threadsPerBlock; //!< May be below the limit, where larger blocks run but run slowly.
        bool launchesCooperatively;
    };
}
