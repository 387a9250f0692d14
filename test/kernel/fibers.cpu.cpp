// SPDX-License-Identifier: MPL-2.0

//! \file
//! What a thread keeps while others run, and the accelerators that are made of fibers.

#include "Body.hpp"
#include "support/Failure.hpp"
#include "support/Test.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace fibersTest
{
    using namespace alpaka;
    namespace test = ::test;
    using test::run;

    //! Hides a value from the optimiser, which then has to keep it somewhere.
    template<typename T>
    T opaque(T value)
    {
        T volatile copy = value;
        return copy;
    }

    //! Inlined into its callers, so that its barriers are.
    template<typename TAcc>
    ALPAKA_FN_INLINE void keepValues(TAcc const& acc, int* intact)
    {
        int const t = getIdx<Grid, Threads>(acc)[0];
        auto const a = opaque(t + 0.5L);
        auto const b = opaque(t + 0.25);
        auto const c = opaque(static_cast<float>(t));
        auto const d = opaque(t * 3L);
        auto const e = opaque(t * 5L);
        auto const f = opaque(t * 7L);
        // With an aligned variable beside it, this makes a compiler address the frame through a third register.
        auto* const growing = static_cast<int volatile*>(__builtin_alloca(static_cast<std::size_t>(t % 7 + 1) * 64));
        alignas(128) int volatile aligned = t;
        *growing = t;
        bool holds = true;
        for(int round = 0; round != opaque(3); ++round)
        {
            syncBlockThreads(acc);
            long const u = aligned;
            holds = holds && a == u + 0.5L && b == static_cast<double>(u) + 0.25 && c == static_cast<float>(u)
                 && d == 3 * u && e == 5 * u && f == 7 * u && *growing == u;
        }
        intact[t] = holds ? 1 : 0;
    }

    struct KeepKernel
    {
        template<typename TAcc>
        void operator()(TAcc const& acc, int* intact) const
        {
            keepValues(acc, intact);
        }
    };

#ifdef __x86_64__
    //! Has vector registers that the rest of this file does not.
    struct WideKeepKernel
    {
        template<typename TAcc>
        [[gnu::target("avx512f")]] void operator()(TAcc const& acc, int* intact) const
        {
            keepValues(acc, intact);
        }
    };
#endif

    template<typename TAcc, typename TKernel>
    void checkKeeping()
    {
        int const threads = test::threadsOr1<TAcc>(40);
        std::vector<int> intact(static_cast<std::size_t>(threads) * 50);
        QueueCpuBlocking queue{test::host()};
        exec<TAcc>(queue, test::WorkDiv<TAcc>{50, threads, 1}, TKernel{}, intact.data());
        CHECK(std::count(intact.begin(), intact.end(), 1) == std::ssize(intact));
    }

    TEMPLATE_LIST_TEST_CASE("values of every kind of register survive a barrier", "[cpu]", test::AllAccs<1>)
    {
        checkKeeping<TestType, KeepKernel>();
    }

#if defined(__x86_64__) && defined(ALPAKA_ACC_CPU_B_SEQ_T_THREADS_ENABLED)
    TEST_CASE("so do those of a kernel with an instruction set of its own", "[cpu]")
    {
        if(!__builtin_cpu_supports("avx512f"))
            SKIP("the processor lacks AVX-512");
        checkKeeping<AccCpuThreads<DimInt<1>, int>, WideKeepKernel>();
    }
#endif

    TEMPLATE_LIST_TEST_CASE("each thread handles its own exception, across barriers too", "[cpu]", test::AllAccs<1>)
    {
        int const threads = test::threadsOr1<TestType>(37);
        std::atomic<int> own{0};
        auto const kernel = [&](TestType const& acc)
        {
            auto const name = "the exception of thread " + std::to_string(getIdx<Grid, Threads>(acc)[0]);
            try
            {
                try
                {
                    throw std::runtime_error{name};
                }
                catch(std::exception const& caught)
                {
                    syncBlockThreads(acc);
                    own += caught.what() == name ? 1 : 0;
                    throw;
                }
            }
            catch(std::exception const& again)
            {
                syncBlockThreads(acc);
                own += again.what() == name ? 1 : 0;
            }
            syncBlockThreads(acc);
        };
        try
        {
            throw std::logic_error{"the host's"};
        }
        catch(...)
        {
            run<TestType>(40, threads, kernel);
            CHECK_THROWS_WITH(std::rethrow_exception(std::current_exception()), "the host's");
        }
        CHECK(own == 2 * 40 * threads);
    }

    TEMPLATE_LIST_TEST_CASE("which threads reach a barrier may change from block to block", "[cpu]", test::AllAccs<1>)
    {
        int const threads = test::threadsOr1<TestType>(70);
        int const blocks = 400;
        auto const at
            = [&](int block, int thread) { return static_cast<std::size_t>(std::ptrdiff_t{block} * threads + thread); };
        std::mt19937 random{1};
        std::vector<int> lifetimes(at(blocks, 0));
        for(int& lifetime : lifetimes)
            lifetime = random() % 40 == 0 ? 1 + static_cast<int>(random() % 3) : 0;

        std::vector<int> expected(lifetimes.size(), 1);
        for(int block = 0; block != blocks; ++block)
            for(int thread = 0; thread != threads; ++thread)
                for(int other = 0; other != threads; ++other)
                    expected[at(block, thread)] += std::min(lifetimes[at(block, thread)], lifetimes[at(block, other)]);

        std::vector<int> met(lifetimes.size());
        run<TestType>(
            blocks,
            threads,
            [&](TestType const& acc)
            {
                auto const i = at(0, getIdx<Grid, Threads>(acc)[0]);
                ++met[i];
                for(int round = 0; round != lifetimes[i]; ++round)
                    met[i] += syncBlockThreadsPredicate<BlockCount>(acc, 1);
            });
        CHECK(met == expected);
    }

    //! Knows only its index in the grid. If `TWaits`, the threads from the depth `late` on meet at a barrier.
    template<bool TWaits>
    struct GridIndexKernel
    {
        template<typename TAcc>
        void operator()(TAcc const& acc, int late, int* counts) const
        {
            auto const index = getIdx<Grid, Threads>(acc);
            int& count = counts[mapIdx<1>(index, getWorkDiv<Grid, Threads>(acc))[0]];
            if constexpr(TWaits)
                if(index.z() >= late)
                    count += syncBlockThreadsPredicate<BlockCount>(acc, 1);
            ++count;
        }
    };

    TEMPLATE_LIST_TEST_CASE("a kernel that ignores its block runs once for each thread", "[cpu]", test::Accs<3>)
    {
        auto const threads = isMultiThreadAcc<TestType> ? Vec{2, 3, 5} : Vec{1, 1, 1};
        WorkDivMembers const workDiv{Vec{9, 5, 7}, threads, Vec{1, 1, 1}};
        int const layer = 5 * 7 * threads.prod();
        std::vector<int> counts(9 * static_cast<std::size_t>(layer));
        QueueCpuBlocking queue{test::host()};
        exec<TestType>(queue, workDiv, GridIndexKernel<false>{}, 0, counts.data());
        exec<TestType>(queue, workDiv, GridIndexKernel<true>{}, 3 * threads.z(), counts.data());

        std::vector<int> expected(counts.size(), 2 + threads.prod());
        std::fill_n(expected.begin(), 3 * layer, 2);
        CHECK(counts == expected);
    }

    TEMPLATE_LIST_TEST_CASE("a thread keeps 64 KiB of locals across a barrier", "[cpu]", test::AllAccs<1>)
    {
        int const threads = test::threadsOr1<TestType>(16);
        std::atomic<int> intact{0};
        run<TestType>(
            3,
            threads,
            [&](TestType const& acc)
            {
                int const thread = getIdx<Grid, Threads>(acc)[0];
                int volatile locals[16384];
                for(auto& local : locals)
                    local = thread;
                syncBlockThreads(acc);
                intact += std::count(std::begin(locals), std::end(locals), thread) == 16384 ? 1 : 0;
            });
        CHECK(intact == 3 * threads);
    }

#ifdef ALPAKA_ACC_CPU_SIMT_ENABLED
    TEST_CASE("of a kernel that ignores its block, the first exception reaches the host", "[cpu]")
    {
        using Acc = AccCpuSimt<DimInt<2>, int>;
        auto const kernel = [](Acc const& acc)
        { throw std::runtime_error{getIdx<Grid, Threads>(acc).y() == 0 ? "first row" : "later row"}; };
        QueueCpuBlocking queue{test::host()};
        WorkDivMembers const workDiv{Vec{1, 1}, Vec{4, 8}, Vec{1, 1}};
        CHECK(test::failureOf([&] { exec<Acc>(queue, workDiv, kernel); }) == "first row");
    }

    TEST_CASE("a warp that cannot go on is an error on AccCpuSimt too", "[cpu][warp]")
    {
        using Simt = AccCpuSimt<DimInt<1>, int>;
        auto const stuck = [](Simt const& acc)
        {
            if(getIdx<Block, Threads>(acc)[0] < 40)
                warp::sync(acc);
            syncBlockThreads(acc);
        };
        CHECK_THROWS_WITH(run<Simt>(5, 64, stuck), ContainsSubstring("some lanes of a warp never reach"));
        CHECK_NOTHROW(run<Simt>(5, 40, stuck));
    }
#endif
}
