// SPDX-License-Identifier: MPL-2.0

//! \file
//! Built by the host compiler: with ALPAKA_HOST_ONLY in a GPU build, and otherwise with no back end at all.

#include "Sides.hpp"

using namespace program;

static_assert(ALPAKA_LANG_CUDA + ALPAKA_LANG_HIP == 0);
static_assert(ALPAKA_MODE_HOST_ONLY == isGpu && !ALPAKA_DEVICE_PASS);
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
static_assert(std::is_same_v<alpaka::Dev<alpaka::AccGpuCudaRt<One, int>>, Device>);
#endif

static std::optional<std::pair<Queue, Buffer>> kept;

__attribute__((visibility("default"))) void runHostSide(bool withoutGpu)
{
    expect(!sides::Label::isOfGpuCompiler() && isOfGpuCompiler(nullptr) == isGpu, "each side has its own twin");
    expect(sides::processWideState() == stateOfDeviceSide(), "the sides share the library's state");
    if(withoutGpu)
        return expect(alpaka::getDevCount(Platform{}) == 0, "there is no device");

    auto const device = requireDevice();
    bool hasRun = false;
    Queue theirs = busyQueue(hasRun);
    alpaka::wait(device);
    expect(hasRun, "waiting for the device covers the other side's queue");

    Queue ours{device};
    bool hasThrown = false;
    alpaka::enqueue(theirs, [] { throw std::range_error{"from a task"}; });
    try
    {
        alpaka::wait(device);
    }
    catch(std::range_error const&)
    {
        hasThrown = true;
    }
    expect(hasThrown, "waiting for the device reports a failure in the other side's queue");

    alpaka::Event<Queue> event{device};
    std::array const value{21};
    auto input = alpaka::allocBuf<int, int>(device, 1);
    alpaka::memcpy(theirs, input, value);
    alpaka::enqueue(theirs, event);
    alpaka::wait(ours, event);
    auto output = doubled(ours, std::move(input));
    expect(read(ours, output) == 42, "queues and buffers pass between the sides");
    triple(theirs, output.data());
    expect(read(theirs, output) == 126, "the annotations make a kernel that reads constant data");

    // Each side's globals end up with the last handles of what the other made.
    keep(ours, alpaka::allocAsyncBuf<int, int>(ours, 1));
    kept.emplace(theirs, output);
}
