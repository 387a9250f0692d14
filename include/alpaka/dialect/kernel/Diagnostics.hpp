// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! printf, assert, traps and the clock.

#include <alpaka/dialect/kernel/Builtin.hpp>

// The C library declares its part of `assert` once, so that must come before we rename it.
// NOLINTBEGIN(modernize-deprecated-headers, readability-duplicate-include)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <assert.h>
#pragma pop_macro("NDEBUG")
#include <assert.h>
#include <stdio.h>
#include <time.h>
// NOLINTEND(modernize-deprecated-headers, readability-duplicate-include)

#if ALPAKA_DETAIL_DIALECT_ON_GPU
extern "C" __device__ int printf(char const* format, ...);

[[noreturn]] __device__ static inline void __assert_fail(char const*, char const*, unsigned, char const*)
{
    alpaka::detail::dialect::trap();
}
#elif !ALPAKA_DETAIL_DIALECT_LOWERED
// A library of kernels from text defines these.
extern "C" int printf(char const* __restrict format, ...) __asm__("alpakaPrintf") __attribute__((format(printf, 1, 2)));
extern "C" clock_t clock() noexcept __asm__("alpakaClock");
[[noreturn]] void alpakaFailAssertion(char const* condition, char const* file, unsigned line, char const* function);
#    define __assert_fail alpakaFailAssertion
#endif

[[noreturn]] __device__ inline void __trap()
{
    alpaka::detail::dialect::trap();
}

//! On a CPU, the clock counts nanoseconds.
__device__ inline long long clock64()
{
    return alpaka::detail::dialect::cycles();
}
