// SPDX-License-Identifier: MPL-2.0

#pragma once

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include <alpaka/backend/gpu/Check.hpp>
#    include <alpaka/backend/gpu/vendor/CudaRt.hpp>
#endif
