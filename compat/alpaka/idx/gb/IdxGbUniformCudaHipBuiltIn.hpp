// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/gpu/parts/Index.hpp>
#include <alpaka/core/Cuda.hpp>
#include <alpaka/core/Hip.hpp>
