// SPDX-License-Identifier: MPL-2.0

//! \file
//! Fiber stacks, as the operating system and a debugger see them. The argument names the scenario.

#include <alpaka/alpaka.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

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
            return (kibibytesOf("VmSize") - before) / 512;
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
        auto const resident = kibibytesOf("VmHWM") / 1024;
        auto const pageTables = kibibytesOf("VmPTE") / 1024;
        auto const mostMappings = std::stol(alpaka::detail::cpu::systemFact("/proc/sys/vm/max_map_count", ""));
        std::printf("%ld mappings, %ld MiB resident, %ld MiB of page tables\n", mappings(), resident, pageTables);
        return finished == 128 * 1024 && mappings() < mostMappings * 2 / 3 && resident + pageTables < 2048;
    }

    //! Otherwise clang shrinks an array to the elements that are used.
    void keep(char const volatile* array)
    {
        asm volatile("" : : "r"(array));
    }

    [[gnu::noinline]] int descend(int kibibytes)
    {
        char volatile frame[1000];
        frame[0] = 1;
        keep(frame);
        return kibibytes == 0 ? 0 : descend(kibibytes - 1) + frame[0];
    }

    //! Touches only the far end of its frame, as in a program whose compiler does not probe the stack.
    template<int TKibibytes>
    [[gnu::noinline]]
#ifndef __clang__
    [[gnu::optimize("no-stack-clash-protection")]]
#endif
    int leap()
    {
        char volatile frame[TKibibytes << 10];
        frame[0] = 0;
        keep(frame);
        return frame[0];
    }

    enum class Outcome
    {
        Returns,
        Overflows, //!< By SIGSEGV, after naming the setting.
        Faults, //!< By SIGSEGV, without a word.
        IsHandled, //!< By the program's own handler, after naming the setting.
        Other
    };

    constexpr int statusOfHandler = 3;

    //! What becomes of a process that calls `prepare`, and then `work` in one thread of a block.
    Outcome outcomeOf(int thread, int (*work)(), void (*prepare)() = [] {})
    {
        int channel[2] = {};
        pid_t const child = pipe(channel) == 0 ? fork() : -1;
        if(child == 0)
        {
            rlimit const noCore{};
            setrlimit(RLIMIT_CORE, &noCore);
            dup2(channel[1], STDERR_FILENO);
            prepare();
            launch(
                1,
                1000,
                [=](Acc const& acc)
                {
                    alpaka::syncBlockThreads(acc);
                    if(threadOf(acc) == thread)
                        _exit(work() < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
                });
            _exit(EXIT_FAILURE);
        }
        close(channel[1]);
        char message[256] = {};
        bool const namesSetting
            = read(channel[0], message, sizeof(message) - 1) > 0
           && std::string_view{message}.find("raise ALPAKA_FIBER_STACK_KIB") != std::string_view::npos;
        close(channel[0]);
        int status = -1;
        waitpid(child, &status, 0);
        if(WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV)
            return namesSetting ? Outcome::Overflows : Outcome::Faults;
        if(WIFEXITED(status) && WEXITSTATUS(status) == statusOfHandler && namesSetting)
            return Outcome::IsHandled;
        return status == 0 ? Outcome::Returns : Outcome::Other;
    }

    //! Uses up the mappings that guard zones may have, if the allowance is the usual one.
    void makeManyStacks()
    {
        static std::vector<std::unique_ptr<alpaka::detail::cpu::Stack>> stacks(17'000);
        for(auto& stack : stacks)
            stack = std::make_unique<alpaka::detail::cpu::Stack>(1);
    }

    bool areSizedAndGuarded()
    {
        auto const runAway = [] { return descend(INT_MAX); };
        auto const raiseSetting = [] { setenv("ALPAKA_FIBER_STACK_KIB", "1024", 1); };
        auto const handleFaults = [] { std::signal(SIGSEGV, [](int) { _exit(statusOfHandler); }); };
        auto const writeToCode = []() -> int
        {
            *reinterpret_cast<char volatile*>(&descend) = 0;
            return 0;
        };
        std::pair<Outcome, Outcome> const outcomes[]
            = {{outcomeOf(900, leap<512>), Outcome::Returns},
               {outcomeOf(900, [] { return descend(700); }), Outcome::Overflows},
               {outcomeOf(
                    900, [] { return descend(700); }, raiseSetting),
                Outcome::Returns},
               {outcomeOf(900, leap<1000>), Outcome::Overflows},
               {outcomeOf(60, leap<8000>), Outcome::Overflows},
               {outcomeOf(1, leap<8000>, makeManyStacks), Outcome::Overflows},
               {outcomeOf(900, runAway, makeManyStacks), Outcome::Overflows},
               {outcomeOf(900, runAway, handleFaults), Outcome::IsHandled},
               {outcomeOf(900, writeToCode), Outcome::Faults},
               {outcomeOf(900, [] { return std::raise(SIGSEGV); }), Outcome::Faults}};
        for(auto const& [actual, expected] : outcomes)
            std::printf("outcome %d, expected %d\n", static_cast<int>(actual), static_cast<int>(expected));
        return std::ranges::all_of(outcomes, [](auto const& both) { return both.first == both.second; });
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
