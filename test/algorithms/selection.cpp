// SPDX-License-Identifier: MPL-2.0

//! \file
//! The algorithms that select, search and move elements, against the standard library.

#include "Cases.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

namespace selectionTest
{
    using namespace alpaka;
    using namespace ::test::cases;
    using Word = std::uint32_t;
    using Words = std::vector<Word>;

    constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
    constexpr float infinite = std::numeric_limits<float>::infinity();

    struct Below
    {
        Word limit;

        ALPAKA_FN_HOST_ACC bool operator()(Word word) const
        {
            return word < limit;
        }
    };

    //! Words that differ in their lowest byte only are equivalent, which shows which of them a call has taken.
    struct SameUpperBytes
    {
        ALPAKA_FN_HOST_ACC bool operator()(Word a, Word b) const
        {
            return a >> 8 == b >> 8;
        }
    };

    struct LessUpperBytes
    {
        ALPAKA_FN_HOST_ACC bool operator()(Word a, Word b) const
        {
            return a >> 8 < b >> 8;
        }
    };

    //! The order of `sort`, in which NaNs come last.
    auto withNanLast(bool descends)
    {
        return [descends](float a, float b) { return !std::isnan(a) && (std::isnan(b) || (descends ? a > b : a < b)); };
    }

    //! `kind` 0 is nearly distinct numbers, 1 is a few values among which are all the special ones, and 2 is NaNs only.
    std::vector<float> randomFloats(std::size_t size, int kind)
    {
        float const special[] = {notANumber, -notANumber, 0.F, -0.F, infinite, -infinite, 1.F, -1.F};
        Random random{size};
        std::vector<float> values(size);
        for(float& value : values)
            value = kind == 0 ? static_cast<float>(random(1 << 24)) / 4096 - 1000 : special[random(kind == 1 ? 8 : 2)];
        return values;
    }

    bool haveSameBits(float a, float b)
    {
        return std::bit_cast<Word>(a) == std::bit_cast<Word>(b);
    }

    TEMPLATE_LIST_TEST_CASE("partition and selectIndices match std::partition_copy", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        std::size_t round = 0;
        for(auto const size : sizes<TestType>())
            for(Word const limit : {1U << 31, 1U << 24, ~0U})
            {
                if(isEmulated<TestType> && size > 1024 && limit != 1U << 31)
                    continue;
                CAPTURE(size, limit);
                Below const passes{limit};
                auto const values = ::test::randomValues<Word>(size, limit);
                Array in{ex, values, round++ % 2};
                Words passing;
                Words failing;
                std::partition_copy(
                    values.begin(), values.end(), std::back_inserter(passing), std::back_inserter(failing), passes);

                auto front = destination<Word>(ex, passing.size());
                auto back = destination<Word>(ex, size);
                CHECK(alpaka::partition(ex, *front, *back, *in, passes) == passing.size());
                CHECK((front.startsWith(passing) && back.startsWith(failing)));

                CHECK(alpaka::partition(ex, *back, *in, passes) == passing.size());
                passing.insert(passing.end(), failing.rbegin(), failing.rend());
                CHECK(back.startsWith(passing));

                std::vector<std::size_t> expected;
                for(std::size_t i = 0; i != size; ++i)
                    if(passes(values[i]))
                        expected.push_back(i);
                auto indices = destination<std::size_t>(ex, size);
                CHECK(selectIndices(ex, *indices, *in, passes) == expected.size());
                CHECK(indices.startsWith(expected));
            }
    }

    TEMPLATE_LIST_TEST_CASE("unique matches std::unique_copy", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        std::size_t round = 0;
        for(auto const size : sizes<TestType>())
            for(unsigned const runBits : {1U, 12U})
            {
                CAPTURE(size, runBits);
                Random random{size};
                Words values;
                for(Word run = 0; values.size() != size; ++run)
                    for(auto left = random.skewed(runBits) + 1; left != 0 && values.size() != size; --left)
                        values.push_back(run % 3 << 8 | random(256));
                Words expected;
                std::unique_copy(values.begin(), values.end(), std::back_inserter(expected), SameUpperBytes{});
                Array in{ex, values, round++ % 3};
                auto out = destination<Word>(ex, size);
                CHECK(alpaka::unique(ex, *out, *in, SameUpperBytes{}) == expected.size());
                CHECK(out.startsWith(expected));
            }
    }

    TEMPLATE_LIST_TEST_CASE("argMin and argMax match std::min_element, and skip NaNs", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        for(auto const size : sizes<TestType>())
            for(int const kind : {0, 1, 2})
            {
                CAPTURE(size, kind);
                auto const values = randomFloats(size, kind);
                Array in{ex, values, kind == 1 ? 1U : 0U};
                auto const check = [&](IndexedValue<float> found, bool descends)
                {
                    auto const expected = std::min_element(values.begin(), values.end(), withNanLast(descends));
                    CHECK(found.index == static_cast<std::size_t>(expected - values.begin()));
                    CHECK(haveSameBits(found.value, size == 0 ? 0.F : *expected));
                };
                check(argMax(ex, *in), true);
                if constexpr(!isEmulated<TestType>)
                    check(argMin(ex, *in), false);
            }
    }

    TEMPLATE_LIST_TEST_CASE("topK matches the front of std::stable_sort", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        auto const many = isEmulated<TestType> ? 2500 : manyElements<TestType>;
        for(auto const& [size, kind] :
            {std::pair<std::size_t, int>{0, 0}, {9, 1}, {2100, 1}, {many, 0}, {many, 1}, {many, 2}})
        {
            auto const values = randomFloats(size, kind);
            Words order(size);
            std::iota(order.begin(), order.end(), 0U);
            std::ranges::sort(
                order,
                [&, before = withNanLast(true)](Word a, Word b)
                { return before(values[a], values[b]) || (!before(values[b], values[a]) && a < b); });
            Array in{ex, values, kind == 1 ? 1U : 0U};
            for(std::size_t const k : {std::size_t{0}, std::size_t{1}, std::size_t{20}, size / 7, size + 1})
            {
                if(isEmulated<TestType> && size > 9 && (k != 20 || (size == many && kind == 1)))
                    continue;
                CAPTURE(size, kind, k);
                auto best = destination<float>(ex, k);
                auto indices = destination<Word>(ex, k);
                auto const count = topK(ex, *best, *indices, *in);
                REQUIRE(count == std::min(k, size));
                CHECK(indices.startsWith(order));
                auto const found = download(ex, *best);
                auto const isRight = [&](float value, Word index) { return haveSameBits(value, values[index]); };
                CHECK(std::equal(found.data(), found.data() + count, order.begin(), isRight));
                CHECK((k <= size || found.back() == 77));
            }
        }
    }

    TEMPLATE_LIST_TEST_CASE("lowerBound matches std::lower_bound, in the order of sort", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        for(auto const size : sizes<TestType>())
            for(int const kind : {0, 1})
            {
                CAPTURE(size, kind);
                auto values = randomFloats(std::min<std::size_t>(size, 20'000), kind);
                std::ranges::sort(values, withNanLast(false));
                auto queries = randomFloats(size / 2 + 3, kind);
                std::copy_n(values.begin(), values.size() / 4, queries.begin());
                Words expected;
                for(float const query : queries)
                    expected.push_back(static_cast<Word>(
                        std::ranges::lower_bound(values, query, withNanLast(false)) - values.begin()));
                auto out = destination<Word>(ex, queries.size());
                lowerBound(ex, *out, upload(ex, values), upload(ex, queries));
                CHECK(out.startsWith(expected));
            }
    }

    TEMPLATE_LIST_TEST_CASE(
        "gather and scatter follow their indices, and report one that is out of range",
        "[algorithm]",
        Tags)
    {
        Executor<TestType> const ex;
        for(auto const size : sizes<TestType>())
        {
            CAPTURE(size);
            auto const values = ::test::randomValues<Word>(size + 5);
            Random random{size};
            std::vector<int> indices(values.size());
            std::iota(indices.begin(), indices.end(), 0);
            for(std::size_t i = 1; i != indices.size(); ++i)
                std::swap(indices[i], indices[random(i + 1)]);
            indices.resize(size);
            Words gathered;
            Words scattered(values.size(), 77);
            for(int const index : indices)
                gathered.push_back(
                    scattered[static_cast<std::size_t>(index)] = values[static_cast<std::size_t>(index)]);

            auto const in = upload(ex, values);
            auto out = destination<Word>(ex, size);
            auto back = destination<Word>(ex, values.size());
            gather(ex, *out, in, upload(ex, indices));
            scatter(ex, *back, *out, upload(ex, indices));
            CHECK((out.startsWith(gathered) && back.startsWith(scattered)));

            if(size != 1024 || !detail::isHostTag<TestType>) // A GPU would trap, and be lost to the other tests.
                continue;
            indices[700] = 1029;
            gather(ex, *out, in, upload(ex, indices));
            CHECK_THROWS_WITH(
                wait(ex), ContainsSubstring("gather: indices[700] is 1029, but the input has 1029 elements"));
            indices[700] = -1;
            scatter(ex, *back, *out, upload(ex, indices));
            CHECK_THROWS_WITH(wait(ex), ContainsSubstring("scatter: indices[700] is -1, but the destination has 1029"));
            CHECK((out.startsWith(gathered) && back.startsWith(scattered)));
        }
    }

    TEMPLATE_LIST_TEST_CASE("the searches take a comparator, and keep the first of equals", "[algorithm]", Tags)
    {
        if constexpr(!isEmulated<TestType>)
        {
            Executor<TestType> const ex;
            auto values = ::test::randomValues<Word>(manyElements<TestType>);
            for(Word& value : values)
                value >>= 16;
            auto const in = upload(ex, values);
            auto const greatest = std::ranges::max_element(values, LessUpperBytes{});
            CHECK(
                argMax(ex, in, LessUpperBytes{})
                == IndexedValue<Word>{static_cast<std::size_t>(greatest - values.begin()), *greatest});

            Words expected;
            for(Word upper = 0; expected.size() < 600; ++upper)
                std::ranges::copy_if(
                    values, std::back_inserter(expected), [=](Word value) { return value >> 8 == upper; });
            auto least = destination<Word>(ex, 600);
            topK(ex, *least, in, LessUpperBytes{});
            CHECK(least.startsWith(expected));
        }
        else
            SKIP("emulated warps would only run the same kernels again");
    }

    TEMPLATE_LIST_TEST_CASE("a graph replays the selections and searches on new data", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        constexpr std::size_t size = 2100;
        auto words = alloc<Word>(ex, size);
        auto floats = alloc<float>(ex, size);
        auto out = alloc<Word>(ex, size);
        auto indices = alloc<std::size_t>(ex, 3);
        auto counts = alloc<std::size_t>(ex, 3);
        auto greatest = alloc<IndexedValue<float>>(ex, 1);
        auto best = alloc<float>(ex, 1);
        auto bestIndex = alloc<Word>(ex, 1);
        Below const passes{1U << 30};
        auto const submit = [&]
        {
            uniqueInto(ex, out, span(counts).slice(0, 1), words, SameUpperBytes{});
            partitionInto(ex, out, span(counts).slice(1, 1), words, passes);
            selectIndicesInto(ex, indices, span(counts).slice(2, 1), words, passes);
            argMaxInto(ex, greatest, floats);
            topK(ex, best, bestIndex, floats);
        };
        Graph const graph{ex, submit};
        for(int const kind : {0, 1})
        {
            auto values = ::test::randomValues<Word>(size, static_cast<Word>(kind));
            std::fill_n(values.begin(), 10 + kind, 0);
            auto const numbers = randomFloats(size, kind);
            alpaka::memcpy(ex, words, values);
            alpaka::memcpy(ex, floats, numbers);
            graph.replay();
            auto const passing = static_cast<std::size_t>(std::ranges::count_if(values, passes));
            values.erase(std::unique(values.begin(), values.end(), SameUpperBytes{}), values.end());
            CHECK(download(ex, counts) == std::vector{values.size(), passing, passing});
            CHECK(download(ex, indices) == std::vector<std::size_t>{0, 1, 2});
            auto const first
                = static_cast<Word>(std::ranges::min_element(numbers, withNanLast(true)) - numbers.begin());
            CHECK((download(ex, greatest)[0].index == first && download(ex, bestIndex)[0] == first));
        }
    }

    TEST_CASE("selections and searches refuse bad shapes, and never write past a short destination", "[algorithm]")
    {
        AnyExecutor const ex;
        Array in{ex, Words{0x100, 0x101, 0x500, 0x200, 0x600, 0x700}};
        auto two = destination<Word>(ex, 2);
        auto six = destination<Word>(ex, 6);
        Below const passes{0x300};
        auto const overlaps = ContainsSubstring("the destination overlaps an input");
        CHECK_THROWS_WITH(alpaka::unique(ex, *in, *in, SameUpperBytes{}), overlaps);
        CHECK_THROWS_WITH(alpaka::partition(ex, *six, *in, *in, passes), overlaps);
        CHECK_THROWS_WITH(
            alpaka::partition(ex, *six, *six, *in, passes), ContainsSubstring("the two destinations overlap"));
        CHECK_THROWS_WITH(
            alpaka::partition(ex, *two, *in, passes), ContainsSubstring("has 2 elements, but an input has 6"));

        Span const indices{reinterpret_cast<int*>((*six).data()), 6};
        CHECK_THROWS_WITH(gather(ex, *in, *in, indices), overlaps);
        CHECK_THROWS_WITH(gather(ex, *two, *in, indices), ContainsSubstring("has 2 elements, but an input has 6"));
        CHECK_THROWS_WITH(scatter(ex, *six, *in, indices), overlaps);
        CHECK_THROWS_WITH(
            scatter(ex, *in, *two, indices), ContainsSubstring("indices has 6 elements, but an input has 2"));

        auto floats = alloc<float>(ex, 6);
        Span const tooMany{floats.data(), hugeSize};
        CHECK_THROWS_WITH(topK(ex, floats, *two, floats), ContainsSubstring("room for 6 values but 2 indices"));
        CHECK_THROWS_WITH(topK(ex, floats, *six, floats), overlaps);
        CHECK_THROWS_WITH(
            topK(ex, floats, *six, tooMany),
            ContainsSubstring("as large as 4294968296, but the destination's integers end at 4294967295"));
        CHECK_THROWS_AS(lowerBound(ex, *two, floats, floats), std::invalid_argument);
        CHECK_THROWS_AS(lowerBound(ex, Span<Word>{}, tooMany, Span<float>{}), std::length_error);
        CHECK((two.startsWith({}) && six.startsWith({})));

        CHECK_THROWS_WITH(
            alpaka::unique(ex, *two, *in, SameUpperBytes{}),
            ContainsSubstring("unique: 5 runs were found, but the destination has 2"));
        CHECK(two.startsWith({0x100, 0x500}));
        CHECK_THROWS_WITH(
            alpaka::partition(ex, *six, *two, *in, passes),
            ContainsSubstring("partition: 3 elements fail, but the destination has 2"));
        CHECK((six.startsWith({0x100, 0x101, 0x200}) && two.startsWith({0x500, 0x600})));
    }
}
