// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What runs a kernel's threads. The builtins in kernel/ rest on these few names, which each engine defines:
//!
//!   threadIdx, blockIdx, blockDim, gridDim, warpSize, threadRank()
//!   barrier(site), countTrue(predicate, site), gridBarrier(site), isCooperative(), fence(scope, site)
//!   WarpWord, meet(warpCall, site), noteWidth(width, site)
//!   update<TOp>(scope, site, address, operands...), pause(site), cycles(), trap()

#include <alpaka/dialect/Qualifiers.hpp>

#if ALPAKA_DETAIL_DIALECT_ON_GPU
#    include <alpaka/dialect/engine/Gpu.hpp>
#elif defined(ALPAKA_DETAIL_DIALECT_CHECKED)
#    include <alpaka/dialect/engine/Checked.hpp>
#else
#    include <alpaka/dialect/engine/Fibers.hpp>
#endif
