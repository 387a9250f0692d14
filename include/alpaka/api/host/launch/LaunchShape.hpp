// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/vec/Extents.hpp>
#include <alpaka/vec/Operations.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! A launch of up to three dimensions, as GPU runtimes take it.
    struct LaunchShape
    {
        struct Sides
        {
            unsigned x;
            unsigned y;
            unsigned z;
        };

        Sides blocks;
        Sides threads;
        std::size_t sharedBytes;
    };

    //! \pre The extent has passed the checks of a launch.
    template<typename TSides = LaunchShape::Sides, typename TExtent>
    TSides sidesOf(TExtent const& extent)
    {
        auto const sides = castVec<unsigned>(extent);
        return {getWidth(sides), getHeight(sides), getDepth(sides)};
    }
}
