// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! One device global for two files, which also make ALPAKA_FN_ACC device-only.

#define ALPAKA_ACC_GPU_CUDA_ONLY_MODE
#define ALPAKA_ACC_GPU_HIP_ONLY_MODE

#include "../Program.hpp"

#include <alpaka/example/ExampleDefaultAcc.hpp>

using Acc = alpaka::ExampleDefaultAcc<program::One, int>;

ALPAKA_STATIC_ACC_MEM_GLOBAL alpaka::DevGlobal<TAcc, int> tally;

//! Adds to the other file's `tally` in a kernel, and returns the sum.
int addInOtherFile(program::Queue& queue, int amount);
