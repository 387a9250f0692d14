// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

namespace alpaka::detail::tiling
{
    //! The sides of a tile are multiples of this, or 1. A band is that many rows, and a block is a square of them.
    inline constexpr int blockSide = 16;

    //! How the lanes of a warp share a band. They form `TGroups` groups. Within a group each lane has rows of its own,
    //! and the groups take turns along those rows in runs of `TRun` columns.
    template<int TLanes, int TGroups, int TRun, bool TInterleavesGroups>
    struct LaneLayout
    {
        static constexpr int lanes = TLanes;
        static constexpr int groups = TGroups;
        static constexpr int run = TRun;

        static constexpr int groupLanes = TLanes / TGroups;
        static constexpr int bandSlots = blockSide / groupLanes; //!< The rows of a band that one lane has.
        static constexpr int blockSlots = blockSide / TGroups; //!< The columns of a block that one lane has.

        //! How far apart the lanes are that have the same rows, and those that have the same columns.
        static constexpr int groupStride = TInterleavesGroups ? 1 : groupLanes;
        static constexpr int rowStride = TInterleavesGroups ? TGroups : 1;

        ALPAKA_FN_HOST_ACC static constexpr int groupOf(unsigned lane)
        {
            return static_cast<int>(lane / groupStride % TGroups);
        }

        ALPAKA_FN_HOST_ACC static constexpr int firstRowOf(unsigned lane)
        {
            return static_cast<int>(lane / rowStride % groupLanes);
        }
    };
}
