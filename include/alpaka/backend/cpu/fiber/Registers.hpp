// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The processor's part of a fiber switch: our own on x86-64 and AArch64, Boost.FiberContext's elsewhere.
//!
//! A `Registers` holds the state of a suspended fiber.
//! - `prepare(stackBottom, stackBytes, entry)` makes it start in `entry(from, self, common)`, which never returns.
//! - `exchange(from, to, common)` saves the caller in `from` and resumes `to`. It returns the fiber that later resumes
//! the caller. All fibers that switch to each other pass the same `common`.
//!
//! If `canExchangeInline` is true, `exchangeInline(self, to, common)` switches without a call. `self` and `common` keep
//! their values, but come back in registers, so the caller need not spill them.

#if (defined(__x86_64__) || defined(__aarch64__)) && defined(__LP64__) && !defined(ALPAKA_FIBER_USE_BOOST_CONTEXT)
#    include <alpaka/backend/cpu/fiber/InlineRegisters.hpp>
#else
#    include <alpaka/backend/cpu/fiber/BoostRegisters.hpp>
#endif
