// SPDX-License-Identifier: MPL-2.0

//! \file
//! What the threads that run a CPU kernel share with the thread that submitted it.

#include "host/Host.hpp"
#include "parallel/Parallel.hpp"

#include <cfenv>

namespace workersTest
{
    using namespace alpaka;
    namespace test = ::test;

    float oneThird()
    {
        float volatile one = 1;
        float volatile third = one / 3;
        return third;
    }

    //! Slow enough for every worker to get its share.
    void pause()
    {
        std::this_thread::sleep_for(std::chrono::microseconds{200});
    }

    TEMPLATE_LIST_TEST_CASE("a kernel rounds as the thread that submitted it did then", "[executor]", test::Tags)
    {
        constexpr int blocks = 32;
        int const threads = test::threadsOn<TestType>(2);
        Executor<TestType> const inlined;
        Executor<TestType> const queued{QueueCpuNonBlocking{test::host()}};
        auto const divide = [](auto const& acc, Span<float> out)
        {
            pause();
            syncBlockThreads(acc);
            out[getIdx<Grid, Threads>(acc)[0]] = oneThird();
        };
        auto out = alloc<float>(inlined, blocks * threads);
        std::vector<float> thirds;
        for(int const mode : {FE_UPWARD, FE_DOWNWARD, FE_TONEAREST})
            for(auto const& ex : {inlined, queued})
            {
                std::fesetround(mode);
                thirds.push_back(oneThird());
                launch(ex, blocks, threads, divide, out);
                std::fesetround(FE_TONEAREST);
                CHECK(download(ex, out) == std::vector(out.size(), thirds.back()));
            }
        CHECK(thirds[0] != thirds[2]);
    }

    TEST_CASE("a kernel flushes denormals just if the thread that submitted it does", "[executor]")
    {
#ifdef __x86_64__
        constexpr unsigned flushToZero = 0x8000;
        Executor const ex;
        auto const shrink = [](int i, Span<float> out)
        {
            pause();
            float volatile tiny = 1e-38F;
            out[i] = tiny / 100;
        };
        auto out = alloc<float>(ex, 32);
        unsigned const own = __builtin_ia32_stmxcsr();
        for(bool const flushes : {false, true, false})
        {
            __builtin_ia32_ldmxcsr(flushes ? own | flushToZero : own);
            forEach(ex, 32, shrink, out);
            __builtin_ia32_ldmxcsr(own);
            CHECK(std::ranges::count(download(ex, out), 0.F) == (flushes ? 32 : 0));
        }
#else
        SKIP("it sets x86's control register");
#endif
    }

    TEMPLATE_LIST_TEST_CASE("a kernel that waits for its own executor throws on every worker", "[executor]", test::Tags)
    {
        constexpr int blocks = 32;
        int const threads = test::threadsOn<TestType>(2);
        Executor<TestType> const ex;
        auto const ones = upload(ex, {1, 1});
        std::atomic<int> refusals{0};
        std::function<void()> const waits[]
            = {[&] { wait(ex); }, [&] { wait(ex.device()); }, [&] { download(ex, ones); }};
        auto const kernel = [&](auto const&)
        {
            pause();
            for(auto const& call : waits)
                refusals += test::failureOf(call).find("it would never return") != std::string::npos;
        };
        launch(ex, blocks, threads, kernel);
        wait(ex);
        CHECK(refusals == 3 * blocks * threads);
    }

    TEST_CASE("kernels and algorithms have finished with a standard container when they return", "[executor]")
    {
        Executor const ex{QueueCpuNonBlocking{test::host()}};
        auto const source = upload(ex, {3, 1, 2});
        auto count = alloc<std::size_t>(ex, 1);
        auto const itself = [](int value) { return value; };
        auto const after = [&](auto const& call)
        {
            std::vector values{9, 8, 7};
            enqueue(ex, [] { std::this_thread::sleep_for(std::chrono::milliseconds{5}); });
            call(values);
            return std::vector(values); // a copy, which pending work would miss
        };
        auto const number = [](int i, Span<int> out) { return out[i] = i; };
        auto const mark = [](auto const&, Span<int> out) { out[0] = 0; };
        auto const first = [](auto& values) { return std::span{values}.first(1); };
        CHECK(after([&](auto& out) { forEach(ex, 3, number, out); }) == std::vector{0, 1, 2});
        CHECK(after([&](auto& out) { launch(ex, 1, 1, mark, out); }) == std::vector{0, 8, 7});
        CHECK(after([&](auto& out) { fill(ex, out, 4); }) == std::vector{4, 4, 4});
        CHECK(after([&](auto& out) { transform(ex, out, itself, source); }) == std::vector{3, 1, 2});
        CHECK(after([&](auto& out) { inclusiveScan(ex, out, source); }) == std::vector{3, 4, 6});
        CHECK(after([&](auto& out) { exclusiveScan(ex, out, source, 0); }) == std::vector{0, 3, 4});
        CHECK(after([&](auto& out) { copyIf(ex, out, count, source, itself); }) == std::vector{3, 1, 2});
        CHECK(after([&](auto& out) { histogram(ex, out, source, itself); }) == std::vector{0, 1, 1});
        CHECK(after([&](auto& out) { alpaka::sort(ex, out); }) == std::vector{7, 8, 9});
        CHECK(after([&](auto& out) { sortByKey(ex, upload(ex, source), out); }) == std::vector{8, 7, 9});
        CHECK(after([&](auto& out) { reduceInto(ex, first(out), source, 0); }) == std::vector{6, 8, 7});
        CHECK(after([&](auto& out) { transformReduceInto(ex, first(out), 0, Plus{}, itself, source); })[0] == 6);
        CHECK(after([&](auto& out) { forEachReduceInto(ex, alloc<int>(ex, 1), 3, 0, Plus{}, number, out); })[2] == 2);
    }

    TEST_CASE("a reduction's failure reaches its caller, and no other thread", "[executor]")
    {
        constexpr int rounds = 2000;
        Executor const ex;
        auto const ones = upload(ex, std::vector(100, 1));
        std::atomic<int> asExpected{0};
        auto const reduceOften = [&](int thread)
        {
            auto const function = [thread](int value) { return thread == 0 ? throw std::runtime_error{"bad"} : value; };
            for(int round = 0; round != rounds; ++round)
            {
                int sum = 0;
                auto const refusal = test::failureOf([&] { sum = transformReduce(ex, 0, Plus{}, function, ones); });
                asExpected += thread == 0 ? refusal == "bad" : sum == 100;
            }
        };
        test::onThreads(2, reduceOften);
        CHECK(asExpected == 2 * rounds);
    }
}
