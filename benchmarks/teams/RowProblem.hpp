// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <functional>

namespace twin::rows
{
    //! The matrices have no gaps between their rows. Only layer normalisation has a gain and a bias.
    struct Problem
    {
        float* out;
        float const* in;
        float const* gain;
        float const* bias;
        int rows;
        int length;
    };

    using Launch = std::function<void()>;
}
