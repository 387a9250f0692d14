// SPDX-License-Identifier: MPL-2.0

//! \file
//! A type that cannot hold the values is widened or refused. The compile errors are in test/diagnostics.

#include "support/Test.hpp"

#include <alpaka/parallel.hpp>

#include <complex>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace narrowingTest
{
    using namespace alpaka;
    using std::int64_t;
    using std::uint64_t;

    constexpr int64_t huge = int64_t{1} << 33;

    template<typename TInit, typename TValue, typename TTotal, typename TOp = Plus>
    constexpr bool reducesIn
        = std::is_same_v<decltype(alpaka::reduce(std::declval<Executor<>>(), Span<TValue>{}, TInit{}, TOp{})), TTotal>;

    static_assert(reducesIn<int, std::uint8_t, int> && reducesIn<int64_t, int, int64_t> && reducesIn<int, bool, int>);
    static_assert(reducesIn<float, int, float> && reducesIn<double, float, double> && reducesIn<float, Half, float>);
    static_assert(reducesIn<int, int64_t, int64_t> && reducesIn<int, uint64_t, uint64_t> && reducesIn<bool, int, int>);
    static_assert(reducesIn<int, unsigned, int64_t> && reducesIn<unsigned, int, int64_t>);
    static_assert(reducesIn<uint64_t, int, uint64_t> && reducesIn<uint64_t, int, int64_t, Maximum>);
    static_assert(reducesIn<float, double, double> && reducesIn<Half, BFloat16, float> && reducesIn<Half, int, float>);
    static_assert(reducesIn<std::complex<float>, std::complex<double>, std::complex<double>>);

    struct TimesHuge
    {
        ALPAKA_FN_HOST_ACC int64_t operator()(int number) const
        {
            return number * huge;
        }
    };

    struct Keep
    {
        ALPAKA_FN_ACC void operator()(int64_t total) const
        {
            *kept = total;
        }

        int64_t* kept;
    };

    TEST_CASE("a reduction widens an init that cannot hold the values", "[narrowing]")
    {
        Executor<> const ex;
        auto const sizes = upload(ex, {huge, -3 * huge, huge});
        auto const small = upload(ex, {1, 2});
        auto result = alloc<int64_t>(ex, 1);
        CHECK(alpaka::reduce(ex, sizes, 1) == 1 - huge);
        CHECK(transformReduce(ex, 1, Plus{}, TimesHuge{}, small) == 1 + 3 * huge);
        CHECK(forEachReduce(ex, 4, -1, Plus{}, TimesHuge{}) == 6 * huge - 1);
        reduceInto(ex, Keep{result.data()}, sizes, 2);
        CHECK(download(ex, result)[0] == 2 - huge);
    }

    TEST_CASE("an init that an integer result cannot hold is refused", "[narrowing]")
    {
        Executor<> const ex;
        auto bytes = upload(ex, std::vector<std::uint8_t>{1, 2});
        auto sums = alloc<std::uint32_t>(ex, 2);
        auto const sum = span(sums).slice(0, 1);
        CHECK_THROWS_WITH(reduceInto(ex, sum, bytes, huge), ContainsSubstring("reduceInto: init is 8589934592, but"));
        CHECK_THROWS_AS(reduceInto(ex, sum, bytes, 0.5), std::invalid_argument);
        CHECK_THROWS_WITH(exclusiveScan(ex, sums, bytes, -1), ContainsSubstring("the integers from 0 to 4294967295"));
        exclusiveScan(ex, sums, bytes, 4e9);
        CHECK(download(ex, sums) == std::vector{4'000'000'000U, 4'000'000'001U});
    }

    TEST_CASE("histogram refuses more elements than a bin can count", "[narrowing]")
    {
        Executor<> const ex;
        auto bins = alloc<int>(ex, 3);
        CHECK_THROWS_WITH(
            histogram(ex, bins, Span<int const>{nullptr, 1U << 31}, detail::Identity{}),
            ContainsSubstring("2147483648 elements could overflow a bin"));
    }

    struct ByteIndex
    {
        template<typename TSpan>
        ALPAKA_FN_HOST_ACC int operator()(std::uint8_t const& i, TSpan visits) const
        {
            return ++visits[i];
        }
    };

    //! Its body suits integers only, so it must never be tried with anything else.
    struct AnyIndex
    {
        ALPAKA_FN_HOST_ACC auto operator()(auto i) const
        {
            return i << 1;
        }
    };

    struct EitherIndex
    {
        void operator()(short) const;
        void operator()(uint64_t) const;
    };

    template<typename TIndex>
    using Taking = void (*)(TIndex);

    template<typename TExtent, typename TFunction, std::size_t TD = 0>
    constexpr auto maxIndices = detail::IndexedCall<TFunction, TExtent>::template maxIndices<TD>;

    static_assert(maxIndices<Vec<DimInt<2>, int64_t>, void (*)(int64_t, short), 0> == 0);
    static_assert(maxIndices<Vec<DimInt<2>, int64_t>, void (*)(int64_t, short), 1> == 1U << 15);
    static_assert(maxIndices<uint64_t, AnyIndex> == 0 && maxIndices<uint64_t, EitherIndex> == 0);
    static_assert(maxIndices<int, Taking<unsigned>> == 0 && maxIndices<int, Taking<double>> == 0);
    static_assert(maxIndices<unsigned, Taking<int>> == 1U << 31);
    static_assert(maxIndices<int, Taking<float>> == 1U << 24);
    static_assert(maxIndices<uint64_t, Taking<Vec<DimInt<1>, short> const&>> == 1U << 15);
    static_assert(!std::is_invocable_v<Taking<Vec<DimInt<2>, int>>, Vec<DimInt<2>, int64_t>>);

    void forEachInt(Executor<> const& ex, std::size_t count)
    {
        forEach(ex, count, [] ALPAKA_FN_ACC(int) {});
    }

    TEST_CASE("forEach refuses an extent that the function's index cannot hold", "[narrowing]")
    {
        Executor<> const ex;
        auto visits = upload(ex, std::vector<int>(256));
        forEach(ex, 256, ByteIndex{}, visits);
        auto const refusal = ContainsSubstring("the extent is 257, but the function's index type ends at 255");
        CHECK_THROWS_WITH(forEach(ex, 257, ByteIndex{}, visits), refusal);
        CHECK_THROWS_WITH(forEachReduce(ex, 257, 0, Plus{}, ByteIndex{}, visits), refusal);
        CHECK(download(ex, visits) == std::vector<int>(256, 1));
        CHECK_NOTHROW(forEachInt(ex, 3));
        CHECK_THROWS_AS(forEachInt(ex, (std::size_t{1} << 31) + 1), std::length_error);
    }

    struct ScanFromHuge
    {
        ALPAKA_FN_ACC void operator()(auto const& acc, int64_t* out) const
        {
            static_assert(std::is_same_v<decltype(block::exclusiveScan(acc, 1U, 0)), unsigned>);
            static_assert(std::is_same_v<decltype(warp::exclusiveScan(acc, 1.F, 0)), float>);
            static_assert(std::is_same_v<decltype(block::exclusiveScan(acc, true, 0)), int>);
            int64_t const start = huge;
            int64_t total = 0;
            out += 4 * getIdx<Block, Threads>(acc)[0];
            out[0] = warp::exclusiveScan(acc, INT32_MAX, start);
            out[1] = block::exclusiveScan(acc, INT32_MAX, start);
            out[2] = block::exclusiveScan(acc, INT32_MAX, 1, Plus{}, total);
            out[3] = total;
        }
    };

    TEST_CASE("a scan within a kernel takes the type of a wider init or total", "[narrowing]")
    {
        constexpr int threads = hasWarps<DefaultTag> ? 3 : 1;
        Executor<> const ex;
        auto out = alloc<int64_t>(ex, 4 * threads);
        launch(ex, 1, threads, ScanFromHuge{}, out.data());
        std::vector<int64_t> expected;
        for(int64_t before = 0; before != int64_t{threads} * INT32_MAX; before += INT32_MAX)
            expected.insert(
                expected.end(), {huge + before, huge + before, 1 + before, 1 + int64_t{threads} * INT32_MAX});
        CHECK(download(ex, out) == expected);
    }
}
