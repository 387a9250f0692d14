// SPDX-License-Identifier: MPL-2.0

//! \file
//! How AccCpuChecked runs a grid. Its reports on planted mistakes are tested in test/mistakes.

#ifdef ALPAKA_ACC_CPU_CHECKED_ENABLED
#    include "Body.hpp"
#    include "support/Test.hpp"

#    include <alpaka/parallel.hpp>

#    include <algorithm>
#    include <atomic>
#    include <cmath>
#    include <cstdlib>
#    include <functional>
#    include <set>
#    include <string>
#    include <vector>

namespace checkerTest
{
    using namespace alpaka;
    namespace test = ::test;
    using Checked = AccCpuChecked<DimInt<1>, int>;

    //! Sets an environment variable until the end of the scope.
    struct Setting
    {
        Setting(char const* variable, char const* value) : name(variable)
        {
            setenv(name, value, 1);
        }

        ~Setting()
        {
            unsetenv(name);
        }

        char const* name;
    };

    //! When each thread of the grid began.
    std::vector<int> orderUnder(char const* seed, int blocks, int threads)
    {
        Setting const setting{"ALPAKA_CHECK_SEED", seed};
        std::atomic<int> clock{0};
        std::vector<int> times(static_cast<std::size_t>(blocks * threads));
        test::run<Checked>(
            blocks,
            threads,
            [&](Checked const& acc)
            {
                times[static_cast<std::size_t>(getIdx<Grid, Threads>(acc)[0])]
                    = clock.fetch_add(1, std::memory_order_relaxed);
            });
        return times;
    }

    TEST_CASE("a seed shuffles threads and blocks, and replays the order", "[checked]")
    {
        for(auto const& [blocks, threads] : {std::pair{1, 50}, std::pair{50, 1}})
        {
            auto const order = orderUnder("7", blocks, threads);
            CHECK(!std::is_sorted(order.begin(), order.end()));
            CHECK(order == orderUnder("7", blocks, threads));
            CHECK(order != orderUnder("8", blocks, threads));
        }
        CHECK_THROWS_WITH(orderUnder("seven", 1, 1), ContainsSubstring("ALPAKA_CHECK_SEED is \"seven\""));
    }

    TEST_CASE("the checker runs the indices of forEach as threads", "[checked]")
    {
        Executor<TagCpuChecked> const executor;
        std::atomic<int> clock{0};
        std::vector<int> times(600);
        auto const stamp
            = [clock = &clock](int i, Span<int> out) { out[i] = clock->fetch_add(1, std::memory_order_relaxed); };
        forEach(executor, 600, stamp, times);
        wait(executor);
        CHECK(!std::is_sorted(times.begin(), times.begin() + 32));
        CHECK(std::set(times.begin(), times.end()).size() == 600);
    }

    TEST_CASE("every block finds its shared memory poisoned", "[checked]")
    {
        std::atomic<int> poisoned{0};
        test::run<Checked>(
            20,
            1,
            [&](Checked const& acc)
            {
                auto& number = declareSharedVar<double, 0>(acc);
                auto& numbers = declareSharedVar<float[3], 0>(acc);
                poisoned += std::isnan(number) && std::isnan(numbers[1]) && std::isnan(numbers[2]) ? 1 : 0;
                number = numbers[1] = numbers[2] = 1;
            });
        CHECK(poisoned == 20);
    }

    struct TwoBarriers
    {
        template<typename TAcc>
        void operator()(TAcc const& acc) const noexcept
        {
            bool const isOdd = getIdx<Grid, Threads>(acc) == Vec{5, 10};
            isOdd ? syncBlockThreads(acc) : syncBlockThreads(acc); // NOLINT(*-branch-clone, *-redundant-expression)
        }

        static constexpr int line = __LINE__ - 3;
    };

    TEST_CASE("a report names the kernel, block, thread and line, and the next launch works", "[checked]")
    {
        QueueCpuNonBlocking queue{test::host()};
        auto const launch = [&](int rows)
        {
            exec<AccCpuChecked<DimInt<2>, int>>(
                queue, WorkDivMembers{Vec{rows, 3}, Vec{3, 4}, Vec{1, 1}}, TwoBarriers{});
            wait(queue);
        };
        CHECK_THROWS_WITH(
            launch(2),
            ContainsSubstring("kernel checkerTest::TwoBarriers: threads wait at different barriers")
                && ContainsSubstring("block (1, 2), thread (0, 0) and 10 more: at the barrier")
                && ContainsSubstring(
                    "block (1, 2), thread (2, 2): at the barrier at " __FILE__ ":"
                    + std::to_string(TwoBarriers::line)));
        CHECK_NOTHROW(launch(1));
    }

    TEST_CASE("blocks that wait for all others are stuck unless all run at once", "[checked]")
    {
        Setting const setting{"ALPAKA_CHECK_PATIENCE_MS", "100"};
        auto const meet = [](int blocks)
        {
            int arrivals = 0;
            test::run<Checked>(
                blocks,
                1,
                [&](Checked const& acc)
                {
                    atomicAdd(acc, &arrivals, 1);
                    while(atomicAdd(acc, &arrivals, 0) != blocks)
                    {
                    }
                });
        };
        CHECK_NOTHROW(meet(4));
        CHECK_THROWS_WITH(meet(6), ContainsSubstring("2 blocks cannot begin, as only 4 run at once"));
    }

    TEST_CASE("a lane may poll for one that asks for the active lanes", "[checked][warp]")
    {
        int flag = 0;
        test::run<Checked>(
            1,
            2,
            [&](Checked const& acc)
            {
                if(oncePerBlock(acc))
                    atomicExch(acc, &flag, static_cast<int>(warp::activemask(acc)));
                while(atomicOr(acc, &flag, 0) == 0)
                {
                }
            });
        CHECK(flag == 1);
    }
}
#endif
