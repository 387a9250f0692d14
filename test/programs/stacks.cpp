// SPDX-License-Identifier: MPL-2.0

//! \file
//! Fiber stacks, as the operating system and a debugger see them. The argument names the scenario.

#include <alpaka/alpaka.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <thread>

namespace
{
    using Acc = alpaka::AccCpuThreads<alpaka::DimInt<1>, int>;

    void launch(int blocks, int threads, auto const& kernel)
    {
        alpaka::QueueCpuBlocking queue{alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0)};
        alpaka::exec<Acc>(queue, alpaka::WorkDivMembers<alpaka::DimInt<1>, int>{blocks, threads, 1}, kernel);
    }

    int threadOf(Acc const& acc)
    {
        return alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
    }

    long mappings()
    {
        std::ifstream maps{"/proc/self/maps"};
        long count = 0;
        for(std::string line; std::getline(maps, line);)
            ++count;
        return count;
    }

    long kibibytesOf(char const* fact)
    {
        return std::stol(alpaka::detail::cpu::systemFact("/proc/self/status", fact));
    }

    //! Stacks are made by the first barrier, not before, and serve later launches.
    bool areMadeOnceOnNeed()
    {
        auto const growthBy = [](bool waits)
        {
            auto const before = kibibytesOf("VmSize");
            launch(1, 1024, [waits](Acc const& acc) { waits ? alpaka::syncBlockThreads(acc) : void(); });
            return (kibibytesOf("VmSize") - before) / 128;
        };
        growthBy(false);
        return growthBy(false) < 10 && growthBy(true) > 1000 && growthBy(true) < 10;
    }

    //! 128 workers each hold a block of 1024 threads at a barrier, all at once.
    bool fitInAProcess()
    {
        setenv("ALPAKA_NUM_THREADS", "128", 1);
        std::atomic<int> arrived{0};
        std::atomic<int> finished{0};
        launch(
            128,
            1024,
            [&](Acc const& acc)
            {
                alpaka::syncBlockThreads(acc);
                if(threadOf(acc) == 0)
                    for(++arrived; arrived != 128;)
                        std::this_thread::yield();
                ++finished;
            });
        std::printf("%ld mappings, %ld MiB resident\n", mappings(), kibibytesOf("VmHWM") / 1024);
        return finished == 128 * 1024 && mappings() < 45'000 && kibibytesOf("VmHWM") < 2048L * 1024;
    }

    [[gnu::noinline]] int descend(int kibibytes)
    {
        char volatile frame[1000];
        frame[0] = 1;
        return kibibytes == 0 ? 0 : descend(kibibytes - 1) + frame[0];
    }

    //! The signal that ends a process in which a fiber uses that much stack, or 0.
    int signalAfterUsing(int kibibytes, char const* setting)
    {
        pid_t const child = fork();
        if(child == 0)
        {
            rlimit const noCore{};
            setrlimit(RLIMIT_CORE, &noCore);
            setenv("ALPAKA_FIBER_STACK_KIB", setting, 1);
            launch(
                1,
                8,
                [kibibytes](Acc const& acc)
                {
                    alpaka::syncBlockThreads(acc);
                    if(threadOf(acc) == 3)
                        _exit(descend(kibibytes) - kibibytes);
                });
            _exit(EXIT_FAILURE);
        }
        int status = 0;
        waitpid(child, &status, 0);
        return WIFSIGNALED(status) ? WTERMSIG(status) : -WEXITSTATUS(status);
    }

    bool areSizedAndGuarded()
    {
        return signalAfterUsing(100, "") == 0 && signalAfterUsing(160, "") == SIGSEGV
            && signalAfterUsing(160, "256") == 0;
    }

    [[gnu::noinline]] void calledByKernel(Acc const& acc)
    {
        alpaka::syncBlockThreads(acc);
        if(threadOf(acc) == 5)
            std::raise(SIGTRAP);
        alpaka::syncBlockThreads(acc);
    }

    struct TrappingKernel
    {
        void operator()(Acc const& acc) const
        {
            calledByKernel(acc);
        }
    };
}

int main(int argc, char** argv)
{
    std::string_view const scenario = argc > 1 ? argv[1] : "lazy";
    if(scenario == "trap")
        launch(1, 8, TrappingKernel{});
    bool const holds = (scenario == "lazy" && areMadeOnceOnNeed()) || (scenario == "crowd" && fitInAProcess())
                    || (scenario == "overflow" && areSizedAndGuarded());
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
