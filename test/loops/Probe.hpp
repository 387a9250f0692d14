// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/loops/Markers.hpp>

namespace test
{
    //! Whether the calling kernel runs as loops.
    inline bool runsAsLoops()
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(true);
        return false;
    }
}
