// SPDX-License-Identifier: MPL-2.0

//! \file
//! std::pair and std::tuple as the values of reductions, scans and collectives.

#include "Cases.hpp"

#include <alpaka/api/kernel/math/Complex.hpp>
#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace tuplesTest
{
    using namespace alpaka;
    using Pair = std::pair<int, unsigned>;
    using Moments = std::tuple<int, double, std::int64_t>;

    static_assert(trait::IsCommutative<Plus, Pair>::value);
    static_assert(trait::IsCommutative<Minimum, Moments>::value);
    static_assert(trait::IsCommutative<Plus, std::pair<Vec<DimInt<3>, float>, Complex<double>>>::value);
    static_assert(!trait::IsCommutative<Plus, std::pair<int, std::string>>::value);
    static_assert(!trait::IsCommutative<::test::Compose, Pair>::value);
    static_assert(!detail::isBitwiseCopyable<std::tuple<int&>> && !detail::isBitwiseCopyable<std::tuple<std::string>>);
    static_assert(std::is_copy_assignable_v<detail::RawArray<Moments, 2>>);
    static_assert(std::is_same_v<detail::ScanOf<std::pair<bool, float>, std::pair<int, int>>, std::pair<int, float>>);
    static_assert(detail::dropsFraction<std::tuple<int, int, int>, Moments> && !detail::dropsFraction<Pair, Pair>);

    static_assert(Plus{}(Pair{1, 2}, Pair{10, 20}) == Pair{11, 22});
    static_assert(Multiplies{}(Moments{2, 3, 4}, Moments{5, 6, 7}) == Moments{10, 18, 28});
    static_assert(Minimum{}(Pair{1, 9}, Pair{2, 0}) == Pair{1, 9} && Maximum{}(Pair{1, 3}, Pair{1, 4}) == Pair{1, 4});

    struct MomentsOf
    {
        ALPAKA_FN_ACC Moments operator()(int i) const
        {
            return {1, i * 0.5, std::int64_t{i} * i};
        }
    };

    struct ScanBlock
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, Span<Moments> out) const
        {
            auto const thread = static_cast<int>(getIdx<Block, Threads>(acc)[0]);
            out[thread] = block::exclusiveScan(acc, MomentsOf{}(thread), Moments{});
        }
    };

    std::vector<Pair> randomPairs(std::size_t count)
    {
        std::vector<Pair> pairs;
        pairs.reserve(count);
        for(auto const random : ::test::randomValues<unsigned>(count))
            pairs.emplace_back(static_cast<int>(random % 50) - 20, random >> 8);
        return pairs;
    }

    TEMPLATE_LIST_TEST_CASE("reductions and scans take pairs and tuples", "[algorithm][tuple]", ::test::cases::Tags)
    {
        Executor<TestType> const ex;
        auto pairs = randomPairs(::test::cases::isEmulated<TestType> ? 2500 : 70'001);
        auto in = upload(ex, pairs);
        CHECK(alpaka::reduce(ex, in, pairs[0], Minimum{}) == std::ranges::min(pairs));

        inclusiveScan(ex, in, in);
        auto const add = [](Pair a, Pair b) { return Pair{a.first + b.first, a.second + b.second}; };
        std::partial_sum(pairs.begin(), pairs.end(), pairs.begin(), add);
        CHECK(download(ex, in) == pairs);

        // The members of init are widened one by one.
        auto const sums = forEachReduce(ex, 2001, std::tuple{5, 0.F, 0}, Plus{}, MomentsOf{});
        static_assert(std::is_same_v<decltype(sums), Moments const>);
        CHECK(sums == Moments{2006, 1'000'500, 2'668'667'000});

        constexpr int threads = isMultiThreadAcc<detail::TileAcc<TestType>> ? 70 : 1;
        auto scanned = alloc<Moments>(ex, threads);
        launch(ex, 1, threads, ScanBlock{}, scanned);
        constexpr int last = threads - 1;
        CHECK(
            download(ex, scanned).back()
            == Moments{last, last * (last - 1) * 0.25, last * (last - 1) * (2 * last - 1) / 6});
    }

    TEST_CASE("a member of init that the result cannot hold is refused", "[narrowing][tuple]")
    {
        CHECK_THROWS_WITH(detail::initAs<Pair>("reduce", std::pair{0, -1}), ContainsSubstring("reduce: init is -1"));
    }
}
