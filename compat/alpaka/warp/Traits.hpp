// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Warp.hpp>
