// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Config.hpp>

// hipcc does not define _OPENMP in its device pass.
#if !defined(_OPENMP) && !ALPAKA_DETAIL_DEVICE_PASS
#    error "alpaka: the OpenMP back ends need OpenMP; compile with -fopenmp"
#endif

#include <omp.h>
