// SPDX-License-Identifier: MPL-2.0

//! \file
//! Built by the host compiler: with ALPAKA_HOST_ONLY in a GPU build, and otherwise with no back end at all.

#include "Sides.hpp"

using namespace program;

static_assert(ALPAKA_LANG_CUDA + ALPAKA_LANG_HIP == 0);
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
static_assert(std::is_same_v<alpaka::Dev<alpaka::AccGpuCudaRt<One, int>>, Device>);
#endif

__attribute__((visibility("default"))) void runHostSide()
{
    auto const device = requireDevice();
    bool hasRun = false;
    Queue theirs = busyQueue(hasRun);
    alpaka::wait(device);
    expect(hasRun, "waiting for the device covers the other side's queue");

    Queue ours{device};
    alpaka::Event<Queue> event{device};
    std::array const value{21};
    auto input = alpaka::allocBuf<int, int>(device, 1);
    alpaka::memcpy(theirs, input, value);
    alpaka::enqueue(theirs, event);
    alpaka::wait(ours, event);
    auto const output = doubled(ours, std::move(input));
    expect(read(ours, output) == 42, "queues and buffers pass between the sides");
}
