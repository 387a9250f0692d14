// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstddef>

namespace twin::heat
{
    //! The pointers are to the first inner cell. `row` and `plane` count elements.
    inline void step(float* next, float const* u, int side, std::ptrdiff_t row, std::ptrdiff_t plane, float rate)
    {
#pragma omp parallel for collapse(2) firstprivate(rate)
        for(int z = 0; z < side; ++z)
            for(int y = 0; y < side; ++y)
            {
                float* const out = next + z * plane + y * row;
                float const* const in = u + z * plane + y * row;
#pragma omp simd
                for(int x = 0; x < side; ++x)
                    out[x] = (1 - 6 * rate) * in[x]
                           + rate * (in[x - 1] + in[x + 1] + in[x - row] + in[x + row] + in[x - plane] + in[x + plane]);
            }
    }
}
