// SPDX-License-Identifier: MPL-2.0

#include "support/Test.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace warpsTest
{
    using namespace alpaka;
    namespace test = ::test;

    struct Wide
    {
        double number;
        char letter;

        bool operator==(Wide const&) const = default;
    };

    struct Lane
    {
        int size;
        std::uint64_t ballot;
        int all, notAll, any, none;
        int fromLast, wrapped, up, down, tooFar, partner;
        Wide wide;
        int isActive;

        bool operator==(Lane const&) const = default;
    };

    struct WarpKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Lane* lanes) const
        {
            int const size = warp::getSize(acc);
            int const thread = getIdx<Block, Threads>(acc)[0];
            int const lane = thread % size;
            int const width = size < 8 ? size : 8;
            lanes[thread]
                = {size,
                   warp::ballot(acc, lane == size - 1),
                   warp::all(acc, 3) != 0,
                   warp::all(acc, lane) != 0,
                   warp::any(acc, lane == size - 1) != 0,
                   warp::any(acc, 0) != 0,
                   warp::shfl(acc, thread, -1),
                   warp::shfl(acc, thread, width, width),
                   warp::shfl_up(acc, thread, 3, width),
                   warp::shfl_down(acc, thread, 16),
                   warp::shfl_down(acc, thread, 65),
                   warp::shfl_xor(acc, thread, 8, width),
                   warp::shfl(acc, Wide{thread + 0.5, static_cast<char>(thread % 100)}, 0),
                   static_cast<int>(warp::activemask(acc) >> lane & 1U)};
        }
    };

    TEMPLATE_LIST_TEST_CASE("votes and shuffles follow the lanes of a warp", "[warp]", test::AllAccs<1>)
    {
        test::Bench<TestType> bench;
        int const size = test::warpSize<TestType>();
        int const width = std::min(size, 8);
        int const threads = test::threadsOr1<TestType>(256);
        CHECK(size <= warp::getSizeUpperLimit<TestType>());
        CHECK((warp::getSizeCompileTime<TestType>() == size || warp::getSizeCompileTime<TestType>() == 0));

        std::vector<Lane> expected;
        for(int t = 0; t != threads; ++t)
        {
            int const lane = t % size;
            int const first = t - lane;
            expected.push_back(
                {size,
                 std::uint64_t{1} << (size - 1),
                 1,
                 0,
                 1,
                 0,
                 first + size - 1,
                 t - t % width,
                 t % width >= 3 ? t - 3 : t,
                 lane + 16 < size ? t + 16 : t,
                 t,
                 (lane & 8) != 0 ? t - 8 : t,
                 {first + 0.5, static_cast<char>(first % 100)},
                 1});
        }
        auto lanes = bench.template zeros<Lane>(expected.size());
        exec<TestType>(bench.queue, test::WorkDiv<TestType>{1, threads, 1}, WarpKernel{}, lanes.data());
        CHECK(bench.download(lanes) == expected);
    }

    //! Sums 1 over the live lanes of each warp, of which the last is partial and some have returned.
    struct PartialWarpKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int live, int* counts) const
        {
            int const thread = getIdx<Block, Threads>(acc)[0];
            if(thread < live)
                counts[thread] = popcount(acc, warp::ballot(acc, 1));
        }
    };

    TEMPLATE_LIST_TEST_CASE(
        "lanes that are missing or have returned take no part in a vote",
        "[warp]",
        test::AllAccs<1>)
    {
        test::Bench<TestType> bench;
        int const size = test::warpSize<TestType>();
        int const threads = test::threadsOr1<TestType>(75);
        int const live = std::min(threads, 69);
        std::vector<int> expected;
        for(int t = 0; t != live; ++t)
            expected.push_back(std::min(size, live - t / size * size));
        auto counts = bench.template zeros<int>(expected.size());
        exec<TestType>(bench.queue, test::WorkDiv<TestType>{1, threads, 1}, PartialWarpKernel{}, live, counts.data());
        CHECK(bench.download(counts) == expected);
    }

    //! Asks for the active lanes on either side of a branch, and behind it.
    struct ActiveKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, std::uint64_t* masks) const
        {
            int const thread = getIdx<Block, Threads>(acc)[0];
            masks += std::ptrdiff_t{2} * thread;
            if(thread % 3 == 0)
                masks[0] = warp::activemask(acc);
            else if(thread % 3 == 1)
                masks[0] = warp::ballot_sync(acc, warp::activemask(acc), 1);
            masks[1] = warp::activemask(acc);
        }
    };

    TEMPLATE_LIST_TEST_CASE("the active lanes are those that took the same way", "[warp]", test::AllAccs<1>)
    {
        test::Bench<TestType> bench;
        int const size = test::warpSize<TestType>();
        int const threads = test::threadsOr1<TestType>(75);
        auto buffer = bench.template zeros<std::uint64_t>(2 * static_cast<std::size_t>(threads));
        exec<TestType>(bench.queue, test::WorkDiv<TestType>{1, threads, 1}, ActiveKernel{}, buffer.data());
        auto const masks = bench.download(buffer);

        for(int i = 0; i != 2 * threads; ++i)
        {
            int const thread = i / 2;
            bool const isInBranch = i % 2 == 0;
            if(isInBranch && thread % 3 == 2)
                continue;
            std::uint64_t together = 0;
            for(int other = thread - thread % size; other != threads && other / size == thread / size; ++other)
                together |= std::uint64_t{!isInBranch || other % 3 == thread % 3} << other % size;
            auto const mask = masks[static_cast<std::size_t>(i)];
            CHECK((mask >> thread % size & 1) == 1);
            // A GPU may split its lanes further, or merge two branches that begin alike.
            CHECK((test::isGpu<TestType> || mask == together));
        }
    }

    struct BitsKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, std::uint64_t bits, int* results) const
        {
            results[0] = popcount(acc, bits);
            results[1] = popcount(acc, static_cast<std::uint32_t>(bits));
            results[2] = ffs(acc, static_cast<std::int64_t>(bits));
            results[3] = ffs(acc, static_cast<std::int32_t>(bits));
        }
    };

    TEMPLATE_LIST_TEST_CASE("popcount and ffs see all bits of their type", "[warp]", test::AllAccs<1>)
    {
        test::Bench<TestType> bench;
        auto const count = [&](std::uint64_t bits)
        {
            auto results = bench.template zeros<int>(4);
            exec<TestType>(bench.queue, test::WorkDiv<TestType>{1, 1, 1}, BitsKernel{}, bits, results.data());
            return bench.download(results);
        };
        CHECK(count(0) == std::vector{0, 0, 0, 0});
        CHECK(count(~0ULL) == std::vector{64, 32, 1, 1});
        CHECK(count(0x8000'0000'0000'0000) == std::vector{1, 0, 64, 0});
        CHECK(count(0x0000'0003'8000'0000) == std::vector{3, 1, 32, 32});
    }
}
