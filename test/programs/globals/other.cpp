// SPDX-License-Identifier: MPL-2.0

#include "Tally.hpp"

//! In only-mode this may call a builtin of the device.
ALPAKA_FN_ACC int threadsInBlock()
{
#if ALPAKA_LANG_CUDA || ALPAKA_LANG_HIP
    return __syncthreads_count(1);
#else
    return 1;
#endif
}

int addInOtherFile(program::Queue& queue, int amount)
{
    auto const add
        = [amount] ALPAKA_FN_ACC(Acc const&, int* sum) { *sum = tally<Acc>.get() += amount * threadsInBlock(); };
    // Not a memcpy from `tally`: with -fgpu-rdc, HIP 5.2 aborts if the host code of two files names one global.
    auto sum = alpaka::allocBuf<int, int>(alpaka::getDev(queue), 1);
    alpaka::exec<Acc>(queue, program::WorkDiv{1, 1, 1}, add, sum.data());
    return program::read(queue, sum);
}
