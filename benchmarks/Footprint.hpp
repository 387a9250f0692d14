// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the library consumes beside time: heap allocations, resident memory, and CPU time while idle.
//! It replaces operator new, so include it in one file of a program.

#include "Harness.hpp"
#include "Kernels.hpp"

#include <alpaka/alpaka.hpp>

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <new>
#include <thread>

namespace bench
{
    inline thread_local std::size_t allocationsOfThisThread = 0;

    inline double residentKiB()
    {
        double pages = 0;
        std::ifstream{"/proc/self/statm"} >> pages >> pages;
        return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024;
    }

    template<typename TTag>
    void measureFootprint(Harness& harness, std::string const& name)
    {
        if(!harness.wants("footprint"))
            return;
        using Acc = alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>;
        auto const device = alpaka::getDevByIdx(alpaka::Platform<Acc>{}, 0);
        alpaka::Queue<Acc, alpaka::NonBlocking> queue{device};
        alpaka::Event<decltype(queue)> event{device};
        auto const launch
            = [&] { alpaka::exec<Acc>(queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, int>{4, 1, 1}, EmptyKernel{}); };
        auto const cycle = [&](int count)
        {
            for(int step = 1; step <= count; ++step)
            {
                auto const buffer = alpaka::allocAsyncBuf<int, int>(queue, 256);
                launch();
                alpaka::enqueue(queue, event);
                if(step % 1000 == 0)
                    alpaka::wait(queue);
            }
        };

        cycle(50'000);
        double const before = residentKiB();
        cycle(1'000'000);
        harness.note("footprint: growth in 10^6 launch/alloc/event", name, residentKiB() - before, "KiB");

        auto const allocations = allocationsOfThisThread;
        launch();
        harness.note(
            "footprint: heap allocations of a launch",
            name,
            static_cast<double>(allocationsOfThisThread - allocations),
            "");

        alpaka::wait(queue);
        std::this_thread::sleep_for(std::chrono::milliseconds{100});
        auto const start = std::clock();
        std::this_thread::sleep_for(std::chrono::seconds{1});
        harness.note(
            "footprint: CPU time in an idle second",
            name,
            1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC,
            "ms");
    }
}

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline.
#if !ALPAKA_ARCH_PTX
[[gnu::noinline]] void* operator new(std::size_t bytes)
{
    ++bench::allocationsOfThisThread;
    if(void* const memory = std::malloc(bytes))
        return memory;
    throw std::bad_alloc{};
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept
{
    std::free(memory);
}
#endif
// NOLINTEND(misc-definitions-in-headers)
