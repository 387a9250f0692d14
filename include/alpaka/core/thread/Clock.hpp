// SPDX-License-Identifier: MPL-2.0

#pragma once

// This header has the clocks and durations too. <chrono> would add its calendars, and 3% to a file's compile time.
#include <thread>

namespace alpaka::detail
{
    using Clock = std::chrono::steady_clock;
}
