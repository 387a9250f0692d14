// SPDX-License-Identifier: MPL-2.0

// Not to be united with other files, as it sets a macro of its own.

//! \file
//! Spans, with bounds checks on, and what only a CPU executor does.

#define ALPAKA_CHECK_BOUNDS

#include "parallel/Parallel.hpp"

#include <atomic>
#include <span>
#include <thread>
#include <type_traits>

namespace spanTest
{
    //! A program's own view, of six elements with gaps.
    struct EveryOther
    {
        using DevType = alpaka::DevCpu;
        using ElemType = int;
        using DimType = alpaka::DimInt<1>;
        using IdxType = int;

        // clang-format off
        [[nodiscard]] static DevType device() { return alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0); }
        [[nodiscard]] static auto extents() { return alpaka::Vec{6}; }
        [[nodiscard]] int* data() const { return first; }

        // clang-format on

        int* first;
    };
}

template<>
struct alpaka::trait::GetPitchesInBytes<spanTest::EveryOther>
{
    auto operator()(spanTest::EveryOther const&) const
    {
        return Vec{8};
    }
};

namespace spanTest
{
    using namespace alpaka;
    namespace test = ::test;

    static_assert(std::is_trivially_copyable_v<Span<int, 3>> && sizeof(Span<int>) == 2 * sizeof(void*));
    static_assert(std::is_convertible_v<Span<int, 2>, Span<int const, 2>>);
    static_assert(!std::is_constructible_v<Span<int>, Span<int const>>);
    static_assert(std::is_convertible_v<Span<int>, std::span<int>>);
    static_assert(
        std::is_same_v<decltype(span(std::declval<BufCpu<int, DimInt<2>, int> const&>())), Span<int const, 2>>);

    TEST_CASE("a span of a window has its parent's pitches", "[span]")
    {
        auto numbers = test::ascending(120);
        auto const whole = createView(getDevByIdx(PlatformCpu{}, 0), numbers.data(), Vec{4, 5, 6});
        Span<int const, 3> const window = span(createSubView(whole, Vec{2, 3, 4}, Vec{1, 1, 1}));
        CHECK(window.size() == 24);
        CHECK(window.pitches() == Vec<DimInt<3>, std::size_t>{120, 24, 4});
        for(int z = 0; z != 2; ++z)
            for(unsigned y = 0; y != 3; ++y)
                for(long x = 0; x != 4; ++x)
                {
                    auto const expected = (z + 1) * 30L + (y + 1) * 6L + x + 1;
                    CHECK(window(z, y, x) == expected);
                    CHECK(window[z][y][x] == expected);
                    CHECK(window[Vec{z, y, x}] == expected);
                }
        CHECK(window.slice(Vec{1, 1, 2}, Vec{1, 2, 2})(0, 1, 1) == 82);
        CHECK(window.slice(1, 1).extents() == Vec<DimInt<3>, std::size_t>{1, 3, 4});
        CHECK(window.slice(2, 0).empty());

        auto gapped = createView(getDev(whole), numbers.data(), Vec{2, 2}, Vec{24, 8});
        CHECK_THROWS_WITH(span(gapped), ContainsSubstring("leave gaps within a row"));
    }

    TEST_CASE("a span refuses a last pitch that it would ignore", "[span]")
    {
        auto numbers = test::ascending(12);
        auto* const first = numbers.data();
        CHECK_THROWS_WITH(
            (Span{first, Vec{3, 4}, Vec{4, 12}}), ContainsSubstring("last pitch is 12 bytes, not the element's 4"));
        CHECK_THROWS_AS((Span{first, Vec{4}, Vec{12}}), std::invalid_argument);
        CHECK(Span{first, Vec{4, 1}, Vec{12, 48}}(3, 0) == 9);
        CHECK(Span{first, Vec{0, 4}, Vec{0, 0}}.empty());

        EveryOther const gapped{first};
        CHECK_THROWS_WITH(span(gapped), ContainsSubstring("leave gaps within a row"));
        CHECK_THROWS_WITH(download(Executor{}, gapped), ContainsSubstring("memcpy: pitches (8) do not suit"));
        CHECK_THROWS_WITH(createSubView(gapped, 2), ContainsSubstring("pitches (8) do not suit extent (2)"));
    }

    TEST_CASE("a view of a whole window has the window's pitches", "[span]")
    {
        auto numbers = test::ascending(12);
        auto const host = getDevByIdx(PlatformCpu{}, 0);
        auto window = createView(host, numbers.data(), Vec{3, 2}, Vec{16, 4});
        CHECK(span(createView(host, window))(2, 1) == 9);
    }

    TEST_CASE("a checked span names the index that it refuses", "[span]")
    {
        short cells[6] = {};
        Span const matrix{cells, Vec{2, 3}};
        CHECK_THROWS_WITH(matrix(1, 3), ContainsSubstring("index 3 lies outside the extent 3 in dimension 1"));
        CHECK_THROWS_WITH((matrix[Vec{-1, 0}]), ContainsSubstring("index -1 lies outside the extent 2 in dimension 0"));
        CHECK_THROWS_AS(matrix[2], std::out_of_range);
        CHECK_THROWS_AS(matrix[1][3], std::out_of_range);
        CHECK_THROWS_AS(matrix.at(2, 0), std::out_of_range);
        CHECK_THROWS_WITH(matrix.slice(3, 0), ContainsSubstring("a slice's start 3"));
        CHECK_THROWS_WITH(matrix.slice(Vec{0, 2}, Vec{1, 2}), ContainsSubstring("a slice's end 4"));
        CHECK_THROWS_WITH(
            transposed(matrix)(2, 2), ContainsSubstring("index 2 lies outside the extent 2 in dimension 1"));
        CHECK_THROWS_AS(subspan(matrix, whole, 1)[2], std::out_of_range);
        CHECK_THROWS_WITH(subspan(matrix, whole, 3), ContainsSubstring("index 3 lies outside the extent 3"));
        CHECK_THROWS_WITH(subspan(matrix, Slice{1, 2}, 0), ContainsSubstring("a slice's end 3"));
        CHECK_THROWS_WITH(subspan(matrix, 0, StridedSlice{0, 3, 2}), ContainsSubstring("index 4 lies outside"));
    }

    TEMPLATE_LIST_TEST_CASE("what forEach throws surfaces once, at the next wait", "[forEach]", test::Tags)
    {
        Executor<TestType> const ex;
        forEach(ex, 101, [](int i, Span<short> cells) { cells[i] = 0; }, alloc<short>(ex, 100));
        CHECK_THROWS_WITH(wait(ex), ContainsSubstring("index 100 lies outside the extent 100"));
        CHECK_NOTHROW(wait(ex));
    }

    TEST_CASE("an idle executor works on the calling thread, unless a non-blocking queue made it", "[executor]")
    {
        std::thread::id runner;
        auto const note = [](int, std::thread::id* id) { *id = std::this_thread::get_id(); };
        Executor const own;
        forEach(own, 1, note, &runner);
        CHECK(runner == std::this_thread::get_id());

        Executor const given{QueueCpuNonBlocking{own.device()}};
        forEach(given, 1, note, &runner);
        wait(given);
        CHECK(runner != std::this_thread::get_id());
    }

    TEST_CASE("threads that share an executor take turns", "[executor]")
    {
        Executor const ex;
        int count = 0;
        auto const submit = [&]
        {
            for(int call = 0; call != 2000; ++call)
                forEach(ex, 1, [](int, int* total) { ++*total; }, &count);
        };
        std::thread other{submit};
        submit();
        other.join();
        wait(ex);
        CHECK(count == 4000);
    }
}
