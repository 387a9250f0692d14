// SPDX-License-Identifier: MPL-2.0

#include <alpaka/parallel.hpp>

extern "C" int countInParallel(int count)
{
    alpaka::Executor<alpaka::TagCpuThreads> const ex;
    return alpaka::forEachReduce(ex, count, 0, alpaka::Plus{}, [](int) { return 1; });
}
