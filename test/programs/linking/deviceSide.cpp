// SPDX-License-Identifier: MPL-2.0

#include "Sides.hpp"

#include <alpaka/example/ExampleDefaultAcc.hpp>

using namespace program;

static_assert(ALPAKA_MODE_GPU_COMPILER == isGpu);

ALPAKA_CONSTANT int factors[] = {2, 3};

ALPAKA_FN_DEVICE int factor(bool isEven)
{
    static_assert(isGpu || !ALPAKA_DEVICE_PASS);
    return factors[isEven ? 1 : 0];
}

ALPAKA_FN_KERNEL void multiply(int* value)
{
    *value *= factor(*value % 2 == 0);
}

static std::vector<std::pair<Queue, Buffer>> kept;

struct Double
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const&, int* value) const
    {
        *value *= factors[0];
    }
};

Queue busyQueue(bool& hasRun)
{
    Queue queue{requireDevice()};
    alpaka::enqueue(queue, [] { std::this_thread::sleep_for(std::chrono::milliseconds{50}); });
    alpaka::enqueue(queue, [&hasRun] { hasRun = true; });
    return queue;
}

Buffer doubled(Queue& queue, Buffer input)
{
    auto output = alpaka::allocAsyncBuf<int, int>(queue, 1);
    alpaka::memcpy(queue, output, input);
    alpaka::exec<alpaka::ExampleDefaultAcc<One, int>>(queue, WorkDiv{1, 1, 1}, Double{}, output.data());
    return output;
}

void triple(Queue& queue, int* value)
{
#if ALPAKA_MODE_GPU_COMPILER
    multiply<<<1, 1, 0, alpaka::getNativeHandle(queue)>>>(value);
#else
    alpaka::enqueue(queue, [value] { multiply(value); });
#endif
}

void keep(Queue const& queue, Buffer const& buffer)
{
    kept.emplace_back(queue, buffer);
}

bool isOfGpuCompiler(sides::Many<3, sides::Label*, float, true> const*)
{
    return sides::Label::isOfGpuCompiler();
}

std::vector<void const*> stateOfDeviceSide()
{
    return sides::processWideState();
}

int doubledOnCpu(int value)
{
    alpaka::QueueCpuBlocking queue{alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0)};
    alpaka::exec<alpaka::AccCpuSerial<One, int>>(queue, WorkDiv{1, 1, 1}, Double{}, &value);
    return value;
}
