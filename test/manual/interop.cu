// SPDX-License-Identifier: MPL-2.0

#include <alpaka/parallel.hpp>

#include <cublas_v2.h>

struct Prepare
{
    ALPAKA_FN_ACC void operator()(int i, alpaka::Span<float> x) const
    {
        x[i] += 1;
    }
};

using Finish = Prepare;

#include "interop-1.inc"

void scale(alpaka::Executor<> const& ex, char const* ptx, int blocks, int threads, float* x, int n)
{
#include "interop-2.inc"
}
