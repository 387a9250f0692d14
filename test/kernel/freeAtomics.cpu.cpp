// SPDX-License-Identifier: MPL-2.0

//! \file
//! Threads that wait for each other through atomics without an accelerator.

#include "Body.hpp"
#include "support/Test.hpp"

#include <alpaka/parallel/Atomic.hpp>

#include <cstddef>
#include <random>
#include <vector>

namespace freeAtomicsTest
{
    using namespace alpaka;
    namespace test = ::test;

    //! For separateFiles.cpu.cpp.
    int readAtomically(int* value)
    {
        return atomicAdd(value, 0);
    }

    //! It knows only its index in the grid, which would otherwise let rows run on through the blocks.
    struct Countdown
    {
        void operator()(auto const& acc, int* turns, int* visits) const
        {
            auto const index = getIdx<Grid, Threads>(acc);
            int* const turn = &turns[index.x() / 5];
            while(atomicAdd(turn, 0) != 14 - (index.y() * 5 + index.x() % 5))
            {
            }
            ++visits[index.y() * 35 + index.x()];
            atomicAdd(turn, 1);
        }
    };

    TEMPLATE_LIST_TEST_CASE(
        "a thread may wait through an atomic without an accelerator",
        "[progress]",
        test::AllAccs<2>)
    {
        if constexpr(isMultiThreadAcc<TestType>)
        {
            std::vector<int> turns(7);
            std::vector<int> visits(std::size_t{3} * 35);
            QueueCpuBlocking queue{test::host()};
            test::WorkDiv<TestType> const workDiv{Vec{1, 7}, Vec{3, 5}, Vec{1, 1}};
            exec<TestType>(queue, workDiv, Countdown{}, turns.data(), visits.data());
            CHECK(turns == std::vector(7, 15));
            CHECK(visits == std::vector(visits.size(), 1));
        }
    }

    TEMPLATE_LIST_TEST_CASE("each thread runs once, however it and others wait", "[progress]", test::AllAccs<1>)
    {
        if constexpr(isMultiThreadAcc<TestType>)
        {
            constexpr int threads = 24;
            constexpr int size = 20 * threads;
            std::mt19937 random{1};
            for(int round = 0; round != 10; ++round)
            {
                // A few threads wait for the last of their block: with an accelerator, without, or in both ways.
                std::vector<unsigned> ways(size);
                for(unsigned& way : ways)
                    way = random() % 24;
                std::vector<int> visits(size);
                auto const body = [&](TestType const& acc)
                {
                    auto const own = static_cast<std::size_t>(getIdx<Grid, Threads>(acc)[0]);
                    int* const last = &visits[own / threads * threads + threads - 1];
                    bool const mayWait = last != &visits[own];
                    while(mayWait && (ways[own] == 0 || ways[own] == 1) && atomicOr(acc, last, 0) == 0)
                    {
                    }
                    int lock = 0;
                    for(int work = 0; work != (ways[own] == 1 ? 300 : 0); ++work)
                        atomicExch(&lock, work);
                    while(mayWait && ways[own] == 2 && atomicCas(last, -1, -1) == 0)
                    {
                    }
                    atomicAdd(&visits[own], 1);
                };
                test::run<TestType>(size / threads, threads, body);
                CHECK(visits == std::vector(size, 1));
            }
        }
    }
}
