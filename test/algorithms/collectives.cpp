// SPDX-License-Identifier: MPL-2.0

#include "Values.hpp"
#include "support/Test.hpp"

#include <alpaka/parallel/collective/Block.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace collectivesTest
{
    using namespace alpaka;
    namespace test = ::test;

    enum Result : std::size_t
    {
        warpReduce,
        warpInclusive,
        warpExclusive,
        blockReduce,
        blockInclusive,
        blockExclusive,
        blockTotal,
        resultCount
    };

    //! No barrier separates the calls.
    struct EveryCollective
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, T* out, T const* in, T init) const
        {
            auto const extent = getWorkDiv<Block, Threads>(acc);
            auto const threads = static_cast<std::size_t>(extent.prod());
            auto const thread = mapIdx<1>(getIdx<Block, Threads>(acc), extent)[0];
            T const value = in[thread];
            test::Compose const op;
            out += thread;
            out[warpReduce * threads] = warp::reduce(acc, value, op);
            out[warpInclusive * threads] = warp::inclusiveScan(acc, value, op);
            out[warpExclusive * threads] = warp::exclusiveScan(acc, value, init, op);
            out[blockReduce * threads] = block::reduce(acc, value, op);
            out[blockExclusive * threads] = block::exclusiveScan(acc, value, init, op, init);
            out[blockInclusive * threads] = block::inclusiveScan(acc, value, op);
            out[blockTotal * threads] = init;
        }
    };

    template<typename T>
    std::vector<T> expectedResults(std::vector<T> const& in, T const& init, std::size_t width)
    {
        test::Compose const op;
        std::vector<T> out(resultCount * in.size(), init);
        auto const fill = [&](Result reduced, std::size_t first, std::size_t count)
        {
            auto const* const begin = in.data() + first;
            auto const row = [&](std::size_t result) { return out.data() + result * in.size() + first; };
            std::fill_n(row(reduced), count, std::accumulate(begin + 1, begin + count, *begin, op));
            std::inclusive_scan(begin, begin + count, row(reduced + 1), op);
            std::exclusive_scan(begin, begin + count, row(reduced + 2), init, op);
        };
        for(std::size_t first = 0; first < in.size(); first += width)
            fill(warpReduce, first, std::min(width, in.size() - first));
        fill(blockReduce, 0, in.size());
        std::fill_n(&out[blockTotal * in.size()], in.size(), std::accumulate(in.begin(), in.end(), init, op));
        return out;
    }

    template<typename TAcc, typename T>
    void checkBlocks(std::vector<Vec<DimInt<2>, int>> const& extents)
    {
        test::Bench<TAcc> bench;
        auto const ones = Vec<DimInt<2>, int>::ones();
        auto const width = warp::getSizeCompileTime<TAcc>() != 0
                             ? static_cast<std::size_t>(warp::getSizeCompileTime<TAcc>())
                             : getPreferredWarpSize(bench.device);
        for(auto const& extent : extents)
        {
            auto const threads = static_cast<std::size_t>(extent.prod());
            if(threads > TAcc::Launcher::capacity(bench.device).threadsPerBlock)
                continue;
            CAPTURE(extent);
            auto const in = test::randomValues<T>(threads);
            T const init{7};
            auto const input = bench.upload(in);
            std::vector<T> results(resultCount * threads, init);
            auto output = bench.upload(results);
            test::WorkDiv<TAcc> const workDiv{ones, extent, ones};
            exec<TAcc>(bench.queue, workDiv, EveryCollective{}, output.data(), input.data(), init);
            alpaka::memcpy(bench.queue, results, output);
            auto const wrong = std::ranges::mismatch(results, expectedResults(in, init, width)).in1 - results.begin();
            CHECK(static_cast<std::size_t>(wrong) / threads == resultCount);
        }
    }
}

template<typename TAcc>
struct alpaka::trait::HasOneElementVariant<collectivesTest::EveryCollective, TAcc> : std::false_type
{
};

TEMPLATE_LIST_TEST_CASE(
    "collectives keep the threads' order in a block of any size",
    "[collective]",
    ::test::AllAccs<2>)
{
    collectivesTest::checkBlocks<TestType, ::test::Affine<2>>(
        {{1, 1}, {1, 2}, {1, 31}, {1, 32}, {3, 11}, {1, 63}, {8, 8}, {5, 13}, {1, 257}, {31, 33}, {32, 32}});
}

// The warps' totals then pass through shared memory in several rounds.
TEMPLATE_LIST_TEST_CASE("collectives take a large type", "[collective]", ::test::Accs<2>)
{
    if constexpr(alpaka::isMultiThreadAcc<TestType> && !::test::isGpu<TestType>)
        collectivesTest::checkBlocks<TestType, ::test::Affine<260>>({{1, 2}, {1, 200}});
    else
        collectivesTest::checkBlocks<TestType, ::test::Affine<5>>({{1, 1}, {1, 250}});
}
