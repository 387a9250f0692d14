// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the enabled back ends supply for tiles. Only programs that use tiles include it.

#include <alpaka/backend/Enabled.hpp>

#if ALPAKA_DETAIL_GPU_LANGUAGE
#    include <alpaka/backend/gpu/tiles/AmdMatrixUnit.hpp>
#    include <alpaka/backend/gpu/tiles/AsyncCopies.hpp>
#    include <alpaka/backend/gpu/tiles/Kernels.hpp>
#    include <alpaka/backend/gpu/tiles/NvidiaMatrixUnit.hpp>
#    include <alpaka/backend/gpu/tiles/Shapes.hpp>
#endif
#if BOOST_LANG_CUDA && defined(ALPAKA_ACC_GPU_CUDA_ENABLED)
#    include <alpaka/backend/gpu/tiles/BulkCopies.hpp>
#    include <alpaka/backend/gpu/tiles/HopperMatrixUnit.hpp>
#endif
