// SPDX-License-Identifier: MPL-2.0

//! \file
//! Threads that spin on memory without calling the library, and the timer that suspends them. The argument names the
//! scenario.

#include "Program.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <map>
#include <string_view>
#include <vector>

namespace
{
    using Acc = alpaka::AccCpuSimt<program::One, int>;
    using program::expect;

    void launch(int blocks, int threads, auto const& kernel)
    {
        alpaka::QueueCpuBlocking queue{program::requireDevice()};
        alpaka::exec<Acc>(queue, program::WorkDiv{blocks, threads, 1}, kernel);
    }

    int threadOf(Acc const& acc)
    {
        return alpaka::getIdx<alpaka::Block, alpaka::Threads>(acc)[0];
    }

    //! The threads of each block go on in reverse order. Each updates a sum on both sides of its wait.
    void takeTurns(auto const& read)
    {
        constexpr int blocks = 3;
        constexpr int threads = 8;
        std::vector<float> sums(std::size_t{blocks} * threads);
        std::vector<int> neighbours(sums.size());
        std::vector<float> thirds(sums.size());
        auto const kernel = [&](Acc const& acc)
        {
            auto& turn = alpaka::declareSharedVar<int, 0>(acc);
            auto& sum = alpaka::declareSharedVar<float, 1>(acc);
            int const own = threadOf(acc);
            auto const inGrid = static_cast<std::size_t>(alpaka::getIdx<alpaka::Grid, alpaka::Threads>(acc)[0]);
            if(own == 0)
            {
                turn = threads - 1;
                sum = 0;
            }
            alpaka::syncBlockThreads(acc);
            alpaka::atomicAdd(acc, &sum, 1.0F, alpaka::hierarchy::Threads{});
            while(read(turn) != own)
            {
            }
            sums[inGrid] = alpaka::atomicAdd(acc, &sum, 100.0F, alpaka::hierarchy::Threads{});
            std::atomic_ref{turn}.store(own - 1);
            thirds[inGrid] = -1.0F / static_cast<float>(own + 3);
            neighbours[inGrid] = alpaka::warp::shfl_xor(acc, own, 1);
        };
        launch(blocks, threads, kernel);
        for(std::size_t i = 0; i != sums.size(); ++i)
        {
            auto const own = static_cast<int>(i % threads);
            expect(sums[i] == static_cast<float>(threads + 100 * (threads - 1 - own)), "no update is lost");
            expect(neighbours[i] == (own ^ 1), "the warp meets after its spins");
            int const volatile divisor = own + 3;
            expect(thirds[i] == -1.0F / static_cast<float>(divisor), "all threads keep the rounding mode");
        }
    }

    void takeTurnsInAllWays()
    {
        std::fesetround(FE_TOWARDZERO);
        takeTurns([](int volatile& turn) -> int { return turn; });
        takeTurns([](int& turn) { return std::atomic_ref{turn}.load(); });
    }

    //! One loop counts in an integer register, and the other only in a floating-point one.
    void leaveComputingThreadsAlone()
    {
        int volatile inside = 0;
        bool hasMet = false;
        auto const kernel = [&](Acc const& acc)
        {
            alpaka::syncBlockThreads(acc);
            hasMet = hasMet || inside != 0;
            inside = 1;
            if(threadOf(acc) == 0)
                for(long i = 0; i != 1'000'000'000; ++i)
                    static_cast<void>(+inside);
            else if(threadOf(acc) == 1)
            {
                double grown = 1;
                while(grown < 2 && inside != 0)
                    grown *= 1 + 2e-9;
            }
            inside = 0;
        };
        launch(1, 3, kernel);
        expect(!hasMet, "no thread runs while another computes");
    }

    //! Returns the status of a child that calls `work`.
    int statusOf(void (*work)())
    {
        pid_t const child = fork();
        if(child == 0)
        {
            work();
            _exit(EXIT_SUCCESS);
        }
        int status = -1;
        waitpid(child, &status, 0);
        return status;
    }

    void spinBeforeAnyBarrier()
    {
        rlimit const noCore{};
        setrlimit(RLIMIT_CORE, &noCore);
        setenv("ALPAKA_SPIN_LIMIT_MS", "100", 1);
        int volatile flag = 0;
        auto const kernel = [&](Acc const& acc)
        {
            while(threadOf(acc) == 0 && flag == 0)
            {
            }
            flag = 1;
        };
        launch(1, 2, kernel);
    }

    void reportStuckThread()
    {
        std::array<int, 2> errors{};
        int const ownErrors = dup(STDERR_FILENO);
        expect(pipe(errors.data()) == 0 && dup2(errors[1], STDERR_FILENO) >= 0, "a pipe can be made");
        int const status = statusOf(&spinBeforeAnyBarrier);
        dup2(ownErrors, STDERR_FILENO);
        close(errors[1]);
        std::array<char, 512> text{};
        expect(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT, "a spin that cannot give way ends the process");
        expect(read(errors[0], text.data(), text.size() - 1) > 0, "it prints an error");
        expect(std::string_view{text.data()}.find("put a mem_fence") != std::string_view::npos, "that has the remedy");
    }

    void takeTurnsInChild()
    {
        setenv("ALPAKA_NUM_THREADS", "1", 1);
        takeTurnsInAllWays();
        expect(statusOf(&takeTurnsInAllWays) == 0, "a forked child has timers of its own");
    }

    void leaveProgramsSignalsAlone()
    {
        static std::atomic<int> calls{0};
        std::signal(SIGURG, [](int) { ++calls; });
        setenv("ALPAKA_NUM_THREADS", "1", 1);
        takeTurnsInAllWays();
        expect(poll(nullptr, 0, 100) == 0, "no timer wakes the host after a launch");
        expect(calls == 0, "the program's handler does not get the timers' signals");
        std::raise(SIGURG);
        expect(calls == 1, "it gets its own");
    }
}

int main(int, char** argv)
{
    std::map<std::string_view, void (*)()> const scenarios{
        {"turns", &takeTurnsInAllWays},
        {"computing", &leaveComputingThreadsAlone},
        {"stuck", &reportStuckThread},
        {"fork", &takeTurnsInChild},
        {"signals", &leaveProgramsSignalsAlone}};
    scenarios.at(argv[1])();
}
