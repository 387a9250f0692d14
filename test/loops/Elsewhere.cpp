// SPDX-License-Identifier: MPL-2.0

#include "Elsewhere.hpp"

#include <alpaka/parallel/Atomic.hpp>

int test::takeTurnElsewhere(int* turn, int own)
{
    while(alpaka::atomicAdd(turn, 0) != own)
    {
    }
    return alpaka::atomicAdd(turn, 1);
}
