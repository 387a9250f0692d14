// SPDX-License-Identifier: MPL-2.0

#pragma once

#if defined(__CUDA__) || defined(__HIP__)
#    include <alpaka/dialect/Language.hpp>
#endif

#include <alpaka/dialect/RuntimeApi.hpp>

#include <stddef.h>
#include <stdlib.h>

#define __CUDA_RUNTIME_H__
