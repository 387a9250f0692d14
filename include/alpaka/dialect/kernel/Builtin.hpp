// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/engine/Engine.hpp>

//! Begins a builtin that may suspend the thread. Since it is inlined, the compiler spills only the live values.
#define ALPAKA_DETAIL_BUILTIN __device__ ALPAKA_FN_INLINE

//! The last parameter of such a builtin: the place of the call, for the checker.
#define ALPAKA_DETAIL_AT_SITE ::alpaka::detail::Site site = {}
