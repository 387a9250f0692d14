// SPDX-License-Identifier: MPL-2.0

//! \file
//! The README's example, for each architecture that nvcc lists.

#include "README-1.inc"

#ifdef __CUDA_ARCH__
static_assert(ALPAKA_DEVICE_PASS == 1);
static_assert(ALPAKA_ARCH_PTX / ALPAKA_VERSION_NUMBER(1, 0, 0) * 100 + BOOST_ARCH_PTX / 10'000 % 1000 == __CUDA_ARCH__);
#endif
