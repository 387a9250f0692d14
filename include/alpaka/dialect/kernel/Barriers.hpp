// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/kernel/Builtin.hpp>

// clang has a builtin of this name for PTX.
#if !defined(__CUDA__) || ALPAKA_DETAIL_DIALECT_LOWERED
ALPAKA_DETAIL_BUILTIN void __syncthreads(ALPAKA_DETAIL_AT_SITE)
{
    alpaka::detail::dialect::barrier(site);
}
#endif

ALPAKA_DETAIL_BUILTIN int __syncthreads_count(int predicate, ALPAKA_DETAIL_AT_SITE)
{
    return alpaka::detail::dialect::countTrue(predicate != 0, site);
}

ALPAKA_DETAIL_BUILTIN int __syncthreads_and(int predicate, ALPAKA_DETAIL_AT_SITE)
{
    return alpaka::detail::dialect::countTrue(predicate == 0, site) == 0 ? 1 : 0;
}

ALPAKA_DETAIL_BUILTIN int __syncthreads_or(int predicate, ALPAKA_DETAIL_AT_SITE)
{
    return alpaka::detail::dialect::countTrue(predicate != 0, site) != 0 ? 1 : 0;
}

ALPAKA_DETAIL_BUILTIN void __threadfence_block(ALPAKA_DETAIL_AT_SITE)
{
    alpaka::detail::dialect::fence(alpaka::detail::dialect::Scope::Block, site);
}

ALPAKA_DETAIL_BUILTIN void __threadfence(ALPAKA_DETAIL_AT_SITE)
{
    alpaka::detail::dialect::fence(alpaka::detail::dialect::Scope::Device, site);
}

ALPAKA_DETAIL_BUILTIN void __threadfence_system(ALPAKA_DETAIL_AT_SITE)
{
    alpaka::detail::dialect::fence(alpaka::detail::dialect::Scope::System, site);
}

//! Only lets the other threads run, since CUDA promises no minimum time.
ALPAKA_DETAIL_BUILTIN void __nanosleep(unsigned /* nanoseconds */, ALPAKA_DETAIL_AT_SITE)
{
    alpaka::detail::dialect::pause(site);
}
