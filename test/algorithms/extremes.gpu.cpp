// SPDX-License-Identifier: MPL-2.0

//! \file
//! Selection, search and segments on more than 2^32 elements, on unusual types, and with lambdas. A CPU's loops do not
//! depend on any of that, and would take too long.

#include "Cases.hpp"

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace extremesTest
{
    using namespace alpaka;
    using namespace ::test::cases;
    using Byte = std::uint8_t;
    using Sizes = std::vector<std::size_t>;

    struct IsNotOne
    {
        ALPAKA_FN_HOST_ACC bool operator()(Byte byte) const
        {
            return byte != 1;
        }
    };

    TEST_CASE("selection, search and segments count past 2^32 elements", "[algorithm][large]")
    {
        Executor<> const ex;
        if(getFreeMemBytes(ex.device()) < 3 * hugeSize)
            SKIP("the device has less than 12 GiB free");
        auto in = alloc<Byte>(ex, hugeSize);
        auto out = alloc<Byte>(ex, hugeSize);
        constexpr auto last = hugeSize - 1;
        alpaka::memset(ex, in, 1);
        scatter(ex, in, upload(ex, std::vector<Byte>{2, 2, 3}), upload(ex, {last - 2, last - 1, last}));
        auto sizes = alloc<std::size_t>(ex, 3);
        auto three = alloc<Byte>(ex, 3);

        CHECK(argMax(ex, in) == IndexedValue<Byte>{last, 3});
        CHECK(selectIndices(ex, sizes, in, IsNotOne{}) == 3);
        CHECK(download(ex, sizes) == Sizes{last - 2, last - 1, last});
        topK(ex, three, sizes, in);
        CHECK(download(ex, sizes) == Sizes{last, last - 2, last - 1});
        CHECK(alpaka::partition(ex, out, in, IsNotOne{}) == 3);
        gather(ex, three, out, upload(ex, {std::size_t{2}, std::size_t{3}, last}));
        CHECK(download(ex, three) == std::vector<Byte>{3, 1, 1});

        CHECK(alpaka::unique(ex, three, in) == 3);
        lowerBound(ex, sizes, in, three);
        CHECK(download(ex, sizes) == Sizes{0, last - 2, last});
        CHECK(reduceByKey(ex, three, sizes, in, in) == 3);
        CHECK(download(ex, sizes) == Sizes{last - 2, 4, 3});
        segmentedReduce(ex, sizes, in, upload(ex, Sizes{0, 5, last - 1, hugeSize}), 0);
        CHECK(download(ex, sizes) == Sizes{5, last - 5, 5});
    }

    TEST_CASE("segments and selections take large elements", "[algorithm]")
    {
        using Large = ::test::Affine<70>;
        Executor<> const ex;
        constexpr int length = 700;
        auto const values = ::test::randomValues<Large>(std::size_t{9} * length);
        std::vector<int> offsets{0};
        std::vector<int> keys;
        std::vector<Large> expected;
        for(auto first = values.begin(); first != values.end(); first += length)
        {
            keys.resize(keys.size() + length, offsets.back());
            offsets.push_back(offsets.back() + length);
            expected.push_back(std::accumulate(first + 1, first + length, *first, ::test::Compose{}));
        }
        auto const in = upload(ex, values);
        auto out = destination<Large>(ex, expected.size());
        reduceByKey(ex, alloc<int>(ex, expected.size()), *out, upload(ex, keys), in, ::test::Compose{});
        CHECK(out.startsWith(expected));

        for(auto& value : expected)
            value = ::test::Compose{}(Large{3}, value);
        segmentedReduce(ex, *out, in, upload(ex, offsets), Large{3}, ::test::Compose{});
        CHECK(out.startsWith(expected));
    }

    using Pair = std::pair<int, float>;

    // nvcc wraps a lambda in a type that is not trivially copyable.
    void checkLambdas()
    {
        Executor<> const ex;
        auto const in = upload(ex, std::vector<Pair>{{2, 1.F}, {2, 5.F}, {1, 4.F}, {3, 0.F}});
        auto out = alloc<Pair>(ex, 4);
        auto const sameFirst = [] ALPAKA_FN_ACC(Pair a, Pair b) { return a.first == b.first; };
        auto const lessSecond = [] ALPAKA_FN_ACC(Pair a, Pair b) { return a.second < b.second; };
        CHECK(alpaka::unique(ex, out, in, sameFirst) == 3);
        CHECK(alpaka::partition(ex, out, in, [] ALPAKA_FN_ACC(Pair pair) { return pair.first == 2; }) == 2);
        CHECK(argMax(ex, in, lessSecond).index == 1);
        CHECK(argMin(ex, in).index == 2);
        topK(ex, out, in);
        CHECK(download(ex, out) == std::vector<Pair>{{3, 0.F}, {2, 5.F}, {2, 1.F}, {1, 4.F}});

        auto sums = alloc<Pair>(ex, 3);
        reduceByKey(ex, out, sums, in, in, Plus{}, sameFirst);
        CHECK(download(ex, sums) == std::vector<Pair>{{4, 6.F}, {1, 4.F}, {3, 0.F}});
        segmentedReduce(ex, sums, in, upload(ex, {0, 0, 3, 4}), Pair{}, [] ALPAKA_FN_ACC(Pair, Pair b) { return b; });
        CHECK(download(ex, sums) == std::vector<Pair>{{0, 0.F}, {1, 4.F}, {3, 0.F}});
    }

    TEST_CASE("selection, search and segments take pairs and lambdas", "[algorithm]")
    {
        checkLambdas();
    }
}
