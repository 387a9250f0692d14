// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "hip_version.h"

#include <alpaka/dialect/hip/Names.hpp>
