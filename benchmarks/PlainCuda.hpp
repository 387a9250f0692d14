// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The kernels of GpuStyleKernels.hpp once more, in plain CUDA for alpaka-cc.

#include <string_view>

namespace bench::plainCuda
{
    struct Shape
    {
        int blocksX, blocksY, threadsX, threadsY;
    };

    //! Launches the twin of `kernel`, `repeats` times, and waits.
    void run(std::string_view kernel, Shape shape, int repeats, int n, float* out, float const* in);
}
