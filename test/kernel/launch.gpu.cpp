// SPDX-License-Identifier: MPL-2.0

//! \file
//! What only a launch on a GPU meets.

#include "support/Test.hpp"

#include <thread>

namespace gpuLaunchTest
{
    using namespace alpaka;
    namespace test = ::test;

    //! Keeps so many values alive that a full block's registers do not fit on one processor.
    struct HungryKernel
    {
        static constexpr int count = 100;

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int rounds, unsigned* total) const
        {
            unsigned values[count];
            ALPAKA_UNROLL()
            for(int i = 0; i != count; ++i)
                values[i] = 1;
            for(int round = 0; round != rounds; ++round)
            {
                ALPAKA_UNROLL()
                for(int i = 0; i != count; ++i)
                    values[i] = values[i] * values[(i + 37) % count] + atomicOr(acc, &total[1], 0U);
            }
            unsigned sum = 0;
            ALPAKA_UNROLL()
            for(unsigned const value : values)
                sum += value;
            atomicAdd(acc, total, sum);
        }
    };

    TEMPLATE_LIST_TEST_CASE("a kernel's registers limit its block", "[workDiv][provokes-error]", test::Accs1D)
    {
        test::Bench<TestType> bench;
        auto total = bench.template zeros<unsigned>(2);
        auto const attributes = getFunctionAttributes<TestType>(bench.device, HungryKernel{}, 1, total.data());
        if(attributes.maxThreadsPerBlock >= 1021)
            SKIP("this compiler fits the kernel into a full block");
        CHECK(attributes.numRegs > 64);

        test::WorkDiv<TestType> const tooLarge{1, 1021, 1};
        CHECK(isValidWorkDiv<TestType>(tooLarge, bench.device));
        CHECK_FALSE(isValidWorkDiv<TestType>(tooLarge, bench.device, HungryKernel{}, 1, total.data()));
        CHECK_THROWS_WITH(
            exec<TestType>(bench.queue, tooLarge, HungryKernel{}, 1, total.data()),
            ContainsSubstring("1021 threads exceeds this kernel's limit"));

        // 1021 is prime, so only the kernel's limit keeps it from being the block size.
        auto const workDiv
            = getValidWorkDiv(KernelCfg<TestType>{1021, 1}, bench.device, HungryKernel{}, 1, total.data());
        exec<TestType>(bench.queue, workDiv, HungryKernel{}, 1, total.data());
        CHECK(bench.download(total)[0] == 1021 * HungryKernel::count);
    }

    struct IncrementKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int* count) const
        {
            atomicAdd(acc, count, 1);
        }
    };

    TEMPLATE_LIST_TEST_CASE("a launch may be a thread's first use of the GPU", "[exec][provokes-error]", test::Accs1D)
    {
        test::Bench<TestType> bench;
        auto count = bench.template zeros<int>(1);
        auto const launch
            = [&] { exec<TestType>(bench.queue, test::WorkDiv<TestType>{5, 1, 1}, IncrementKernel{}, count.data()); };
        std::thread{launch}.join();
        launch();
        std::thread{launch}.join();
        CHECK(bench.download(count)[0] == 15);
    }

    TEMPLATE_LIST_TEST_CASE("a queue may borrow a stream, and leaves it alive", "[exec]", test::Accs1D)
    {
        test::Bench<TestType> bench;
        auto count = bench.template zeros<int>(1);
        test::WorkDiv<TestType> const workDiv{5, 1, 1};
        {
            Queue<TestType, NonBlocking> borrowing{getNativeHandle(bench.queue)};
            CHECK(getNativeHandle(borrowing) == getNativeHandle(bench.queue));
            CHECK(getDev(borrowing) == bench.device);
            exec<TestType>(borrowing, workDiv, IncrementKernel{}, count.data());
        }
        exec<TestType>(bench.queue, workDiv, IncrementKernel{}, count.data());
        CHECK(bench.download(count)[0] == 10);
    }

    struct NothingKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const&) const
        {
        }
    };

    TEMPLATE_LIST_TEST_CASE("a GPU grid has no extent beyond three dimensions", "[exec]", test::Accs<4>)
    {
        test::Bench<TestType> bench;
        auto const ones = Vec{1, 1, 1, 1};
        CHECK_NOTHROW(exec<TestType>(bench.queue, WorkDivMembers{Vec{1, 2, 3, 4}, ones, ones}, NothingKernel{}));
        CHECK_THROWS_WITH(
            exec<TestType>(bench.queue, WorkDivMembers{Vec{2, 1, 1, 1}, ones, ones}, NothingKernel{}),
            ContainsSubstring("exceeds the limit of 1 in dimension 0"));
    }
}
