// SPDX-License-Identifier: MPL-2.0

//! \file
//! The listing that defines `main`.

#include <alpaka/parallel.hpp>

// clang-format off
#include "mixed-builds-2.inc"
