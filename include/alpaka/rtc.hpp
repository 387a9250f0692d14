// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Kernels from text, in OpenCL C or CUDA C++, compiled while the program runs. Link alpaka::rtc.

#include <alpaka/parallel.hpp>
#include <alpaka/rtc/Launch.hpp>
#include <alpaka/rtc/Program.hpp>
#include <alpaka/rtc/tuning/Tune.hpp>
