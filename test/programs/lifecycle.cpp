// SPDX-License-Identifier: MPL-2.0

//! \file
//! Scenarios that each need a process of their own. The argument names one.

#include <alpaka/standalone/CpuSerial.hpp>
// After the line above, which enables a CPU accelerator in a GPU build too.
#include "../support/Failure.hpp"
#include "Program.hpp"

#include <alpaka/example/ExampleDefaultAcc.hpp>

#include <any>

namespace
{
    using namespace program;
    using Acc = alpaka::ExampleDefaultAcc<One, int>;

    //! Built before the library's first use, so destroyed after all that the library and the runtime set up.
    struct Survivors
    {
        ~Survivors()
        {
            handles.clear();
            if(pendingTasks != 0)
                std::_Exit(EXIT_FAILURE);
        }

        std::vector<std::any> handles;
        int pendingTasks = 0;
    } survivors;

    struct Store
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const&, int* target, int value) const
        {
            if(value < 0)
                ALPAKA_THROW_ACC("the value is negative");
            *target = value;
        }
    };

    void useDevice(Device const& device)
    {
        Queue queue{device};
        auto buffer = alpaka::allocAsyncBuf<int, int>(queue, 1);
        alpaka::exec<Acc>(queue, WorkDiv{1, 1, 1}, Store{}, buffer.data(), 42);
        expect(read(queue, buffer) == 42, "a kernel stores its value");
    }

    void leaveGlobals()
    {
        auto const device = requireDevice();
        auto const host = alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0);
        Queue queue{device};
        alpaka::Event<Queue> event{device};
        auto plain = alpaka::allocBuf<int, int>(device, 1);
        auto ordered = alpaka::allocAsyncBuf<int, int>(queue, 1);
        auto pinned = alpaka::allocMappedBuf<int, int>(host, Platform{}, 1);
        alpaka::enqueue(queue, [pinned]() mutable { pinned[0] = 1; });
        alpaka::wait(queue);
        alpaka::memcpy(queue, plain, pinned);
        alpaka::exec<Acc>(queue, WorkDiv{1, 1, 1}, Store{}, ordered.data(), 2);
        alpaka::enqueue(queue, event);

        alpaka::QueueCpuNonBlocking hostQueue{host};
        alpaka::enqueue(hostQueue, [] { std::this_thread::sleep_for(std::chrono::milliseconds{50}); });
        ++survivors.pendingTasks;
        alpaka::enqueue(hostQueue, [] { --survivors.pendingTasks; });
        survivors.handles = {plain, pinned, queue, event, ordered, hostQueue};
    }

    void throwInKernel()
    {
        Queue queue{requireDevice()};
        auto buffer = alpaka::allocBuf<int, int>(alpaka::getDev(queue), 1);
        alpaka::exec<Acc>(queue, WorkDiv{1, 1, 1}, Store{}, buffer.data(), -1);
        auto const failure = test::failureOf([&] { alpaka::wait(queue); });
        if(isGpu)
            return expect(failure.starts_with("alpaka: waiting for a queue failed"), "the wait reports the trap");
        expect(failure == "the value is negative", "the wait throws the kernel's message");
        alpaka::exec<Acc>(queue, WorkDiv{1, 1, 1}, Store{}, buffer.data(), 1);
        expect(read(queue, buffer) == 1, "the queue carries on");
    }

    void resetDevice()
    {
        auto const device = requireDevice();
        useDevice(device);
        alpaka::reset(device);
        useDevice(device);
    }

    void runWithoutGpu()
    {
        // This hides the devices only if nothing has started the driver before main.
        setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
        expect(alpaka::getDevCount(Platform{}) == 0 && alpaka::getDevs(Platform{}).empty(), "there is no device");
        auto const reason = alpaka::getDevCountError(Platform{});
        expect(reason.find(" runtime ") != std::string::npos, "the platform says why");
        expect(test::failureOf([] { alpaka::getDevByIdx(Platform{}, 0); }).ends_with(reason), "getDevByIdx says why");

        alpaka::QueueCpuBlocking queue{alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0)};
        auto buffer = alpaka::allocBuf<int, int>(alpaka::getDev(queue), 1);
        alpaka::exec<alpaka::AccCpuSerial<One, int>>(queue, WorkDiv{1, 1, 1}, Store{}, buffer.data(), 42);
        expect(buffer[0] == 42, "the CPU still works");
    }
}

int main(int argc, char** argv)
{
    std::map<std::string, void (*)()> const scenarios{
        {"exit", leaveGlobals}, {"throw", throwInKernel}, {"reset", resetDevice}, {"no-gpu", runWithoutGpu}};
    scenarios.at(argc > 1 ? argv[1] : "exit")();
}
