// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/RuntimeApi.hpp>

#if defined(ALPAKA_DETAIL_DIALECT_SOURCE) || ALPAKA_DETAIL_DIALECT_ON_GPU
#    include <alpaka/dialect/Language.hpp>
#endif

#include <stddef.h>
#include <stdlib.h>

#define __CUDA_RUNTIME_H__
