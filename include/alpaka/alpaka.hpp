// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The whole classic interface, with the back ends that this file's macros enable.

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/Event.hpp>
#include <alpaka/api/host/Queue.hpp>
#include <alpaka/api/host/Wait.hpp>
#include <alpaka/api/host/launch/Exec.hpp>
#include <alpaka/api/host/launch/OmpSchedule.hpp>
#include <alpaka/api/host/launch/ValidWorkDiv.hpp>
#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/api/host/memory/DevGlobal.hpp>
#include <alpaka/api/host/memory/MdSpan.hpp>
#include <alpaka/api/host/memory/Print.hpp>
#include <alpaka/api/host/memory/Transfer.hpp>
#include <alpaka/api/host/memory/Views.hpp>
#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/Fence.hpp>
#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/Math.hpp>
#include <alpaka/api/kernel/Rand.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/api/kernel/range/Elements.hpp>
#include <alpaka/api/kernel/range/ElementsND.hpp>
#include <alpaka/api/kernel/range/Groups.hpp>
#include <alpaka/backend/Enabled.hpp>
#include <alpaka/core/Assert.hpp>
#include <alpaka/core/Debug.hpp>
#include <alpaka/core/Meta.hpp>
#include <alpaka/core/MetaFold.hpp>
#include <alpaka/core/MetaIntegers.hpp>
#include <alpaka/vec/IsArrayOrVector.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/version.hpp>

// Existing programs count on getting all of these from here.
#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <climits>
#include <cmath>
#include <complex>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <future>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>
