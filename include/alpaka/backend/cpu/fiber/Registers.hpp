// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The processor's part of a fiber switch: our own on x86-64 and AArch64, Boost.FiberContext's elsewhere.
//!
//! `Registers` is where a suspended fiber will go on. `prepare(stackBottom, stackBytes, entry)` has it begin in
//! `entry(from, self, common)`, which never returns. `exchange(from, to, common)` suspends the caller into `from`,
//! resumes `to`, and returns whichever resumes the caller. `common` is the same for all that switch to each other.
//!
//! Where `canExchangeInline`, `exchangeInline(self, to, common)` switches without a call. Its two references get their
//! own values back, but in registers, which spares the caller from saving and loading them.

#if (defined(__x86_64__) || defined(__aarch64__)) && defined(__LP64__) && !defined(ALPAKA_FIBER_USE_BOOST_CONTEXT)
#    include <alpaka/backend/cpu/fiber/InlineRegisters.hpp>
#else
#    include <alpaka/backend/cpu/fiber/BoostRegisters.hpp>
#endif
