// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The CUDA and HIP back ends, if this file's macros enable them.

#include <alpaka/backend/gpu/Math.hpp>
#include <alpaka/core/Config.hpp>

#if ALPAKA_DETAIL_GPU_LANGUAGE // A program's own kernels may call the atomics that take no accelerator.
#    include <alpaka/backend/gpu/parts/Atomics.hpp>
#endif
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include <alpaka/backend/gpu/vendor/Cuda.hpp>
#endif
#ifdef ALPAKA_ACC_GPU_HIP_ENABLED
#    include <alpaka/backend/gpu/vendor/Hip.hpp>
#endif
