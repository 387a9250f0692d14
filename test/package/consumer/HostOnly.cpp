// SPDX-License-Identifier: MPL-2.0

//! \file
//! Part of a GPU program, yet left to the host compiler.

#include <alpaka/alpaka.hpp>

static_assert(!ALPAKA_LANG_CUDA);
static_assert(!ALPAKA_LANG_HIP);

std::size_t countGpus()
{
#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED)
    return alpaka::getDevCount(alpaka::PlatformCudaRt{});
#elif defined(ALPAKA_ACC_GPU_HIP_ENABLED)
    return alpaka::getDevCount(alpaka::PlatformHipRt{});
#else
#    error "the back end's macro did not reach this file"
#endif
}
