// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What runs a kernel's threads. The builtins in kernel/ rest on these few names, which each engine defines:
//!
//!   threadIdx, blockIdx, blockDim, gridDim, warpSize, threadRank(), ownLane()
//!   barrier(site), countTrue(predicate, site), gridBarrier(site), isCooperative(), fence(scope, site)
//!   WarpWord, warpOperation<TKind>(lanes, value, source, site), noteWidth(width, site)
//!   update<TOp>(scope, site, address, operands...), pause(site), cycles(), trap()

#include <alpaka/dialect/Qualifiers.hpp>

#if ALPAKA_DETAIL_DIALECT_ON_GPU
#    include <alpaka/dialect/engine/Gpu.hpp>
#elif ALPAKA_DETAIL_DIALECT_LOWERED
#    include <alpaka/dialect/engine/Lowered.hpp>
#else
#    include <alpaka/dialect/engine/Fibers.hpp>
#endif

#if !ALPAKA_DETAIL_DIALECT_LOWERED
namespace alpaka::detail::dialect
{
    template<WarpCall::Kind TKind>
    __device__ ALPAKA_FN_INLINE std::uint64_t warpOperation(
        std::uint64_t lanes,
        WarpWord value,
        unsigned source,
        Site site)
    {
        if constexpr(TKind == WarpCall::ActiveMask)
            return warpCollective(WarpCall::activeMaskAt(site), site);
        else
            return warpCollective({TKind, static_cast<std::uint8_t>(source), lanes, value}, site);
    }
}
#endif
