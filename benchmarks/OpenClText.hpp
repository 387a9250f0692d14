// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Harness.hpp"
#include "PlainCuda.hpp"

#include <span>

namespace bench
{
    //! Runs a kernel's twin in OpenCL C through alpaka::rtc.
    Contender openClText(char const* source, plainCuda::Shape shape, int n, std::span<float> out, std::span<float> in);
}
