// SPDX-License-Identifier: MPL-2.0

#include "Sides.hpp"

#include <alpaka/example/ExampleDefaultAcc.hpp>

using namespace program;

struct Double
{
    template<typename TAcc>
    ALPAKA_FN_ACC void operator()(TAcc const&, int* value) const
    {
        *value *= 2;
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
