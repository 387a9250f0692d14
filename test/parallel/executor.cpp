// SPDX-License-Identifier: MPL-2.0

//! \file
//! Executors, launch, forEach and the choice of a back end.

#include "parallel/Parallel.hpp"

#include <array>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <list>
#include <set>
#include <sstream>
#include <string>
#include <thread>

namespace executorTest
{
    using namespace alpaka;
    namespace test = ::test;

    //! Block b writes to `out[b]` the sum of `count` numbers that it has put into dynamic shared memory.
    struct SumThroughShared
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int count, Span<int const> offsets, Span<int> out) const
        {
            auto const block = getIdx<Grid, Blocks>(acc)[0];
            auto const thread = getIdx<Block, Threads>(acc)[0];
            auto* const shared = getDynSharedMem<int>(acc);
            for(auto i = thread; i < count; i += getWorkDiv<Block, Threads>(acc)[0])
                shared[i] = offsets[block] + i % 2;
            syncBlockThreads(acc);
            if(thread != 0)
                return;
            out[block] = 0;
            for(int i = 0; i != count; ++i)
                out[block] += shared[i];
        }
    };

    TEMPLATE_LIST_TEST_CASE("launch gives a block all the shared memory there is", "[executor]", test::Tags)
    {
        Executor<TestType> const ex;
        int const threads = test::threadsOn<TestType>(33);
        auto out = alloc<int>(ex, 3);
        auto const run = [&](int blocks, int blockThreads, auto bytes)
        {
            auto const count = static_cast<int>(bytes / 4);
            launch(
                ex,
                blocks,
                blockThreads,
                SharedBytes{bytes},
                LaunchBounds<64, 2>{},
                SumThroughShared{},
                count,
                upload(ex, {1, 2, 3}),
                out);
        };
        auto const most = static_cast<int>(maxSharedBytes(ex));
        CHECK(most >= (detail::isHostTag<TestType> ? 256 : 48) * 1024);
        for(int const count : {2, most / 4, 6})
        {
            run(3, threads, 4 * count);
            CHECK(download(ex, out) == std::vector{count * 3 / 2, count * 5 / 2, count * 7 / 2});
        }

        run(0, threads, 8);
        CHECK_THROWS_WITH(
            run(3, threads, most + 1),
            ContainsSubstring("alpaka::launch: ") && ContainsSubstring("exceed the limit of " + std::to_string(most)));
        CHECK_THROWS_WITH(run(3, threads, -4), ContainsSubstring("-4 is negative"));
        CHECK_THROWS_WITH(run(3, 65, 8), ContainsSubstring("(65) threads exceeds the launch bound of 64"));
        CHECK_THROWS_WITH(run(-1, 1, 8), ContainsSubstring("the block count (-1) is negative"));
        CHECK(download(ex, out) == std::vector{9, 15, 21});
    }

    TEMPLATE_LIST_TEST_CASE("a refused launch names a remedy of the short interface", "[executor]", test::Tags)
    {
        Executor<TestType> const ex;
        auto const run = [&](int blocks, int threads)
        { launch(ex, blocks, threads, LaunchBounds<64, 2>{}, SumThroughShared{}, 0, Span<int const>{}, Span<int>{}); };
        if(test::threadsOn<TestType>(2) == 1)
            CHECK_THROWS_WITH(
                run(1, 2),
                "alpaka::launch: this accelerator runs one thread per block, not (2); size the block by hasWarps, or "
                "use an Executor<TagCpuThreads>");
        else
            CHECK_THROWS_WITH(
                run(1 << 30, 2),
                "alpaka::launch: (1073741824) blocks of (2) threads of (1) elements span more than the index type's "
                "maximum of 2147483647; use a wider index type, or launch fewer blocks and let each do more");
    }

    //! Adds to each cell one more than its position in row-major order.
    struct Number
    {
        template<typename TDim, typename TIdx>
        ALPAKA_FN_ACC void operator()(Vec<TDim, TIdx> const& i, Span<unsigned, TDim::value> cells) const
        {
            std::size_t position = 0;
            for(std::size_t d = 0; d != TDim::value; ++d)
                position = position * cells.extent(d) + static_cast<std::size_t>(i[d]);
            cells[i] += static_cast<unsigned>(position + 1);
        }

        template<std::integral TIdx>
        ALPAKA_FN_ACC void operator()(TIdx i, Span<unsigned> cells) const
        {
            cells[i] += static_cast<unsigned>(i) + 1;
        }
    };

    template<typename TTag, typename TExtent>
    void checkVisits(std::initializer_list<TExtent> extents)
    {
        Executor<TTag> const ex;
        for(auto const& extent : extents)
        {
            auto cells = alloc<unsigned>(ex, extent);
            memset(ex, cells, 0);
            forEach(ex, extent, Number{}, cells);
            std::vector<unsigned> expected(cells.size());
            std::iota(expected.begin(), expected.end(), 1U);
            INFO(getExtents(extent));
            CHECK((download(ex, cells) == expected));
        }
    }

    TEMPLATE_LIST_TEST_CASE("forEach visits each index once", "[forEach]", test::Tags)
    {
        checkVisits<TestType>({0, 1, 255, 256, 257, 100'003});
        checkVisits<TestType>(
            {Vec{0, 5}, Vec{5, 0}, Vec{1, 1000}, Vec{1000, 1}, Vec{37, 65}, Vec{5, 129}, Vec{2, 131'072}});
    }

    //! Updates one slot by each operation.
    struct UpdateAtomically
    {
        ALPAKA_FN_ACC void operator()(unsigned i, Span<unsigned> slots, Span<double> sum) const
        {
            alpaka::atomicAdd(sum.data(), 0.5);
            alpaka::atomicSub(&slots[0], 1);
            alpaka::atomicMin(&slots[1], i + 3);
            alpaka::atomicMax(&slots[2], i);
            alpaka::atomicInc(&slots[3], 6);
            alpaka::atomicDec(&slots[4], 6);
            alpaka::atomicAnd(&slots[5], ~i);
            alpaka::atomicOr(&slots[6], i);
            alpaka::atomicXor(&slots[7], i);
            alpaka::atomicAdd(&slots[8], alpaka::atomicExch(&slots[9], 1));
            alpaka::atomicAdd(&slots[10], alpaka::atomicCas(&slots[11], 5, 9) == 5 ? 1 : 0);
        }
    };

    TEMPLATE_LIST_TEST_CASE("the function of forEach has atomics", "[forEach]", test::Tags)
    {
        Executor<TestType> const ex;
        auto slots = upload(ex, {5000U, 99U, 0U, 0U, 0U, 0xffffU, 0U, 0U, 0U, 70U, 0U, 5U});
        auto sum = upload(ex, {1.0});
        forEach(ex, 4097U, UpdateAtomically{}, slots, sum);
        CHECK(download(ex, sum)[0] == 2049.5);
        CHECK(download(ex, slots) == std::vector{903U, 3U, 4096U, 2U, 5U, 0xe000U, 0x1fffU, 4096U, 4166U, 1U, 1U, 9U});
    }

    TEST_CASE("forEach takes any integer type and number of dimensions", "[forEach]")
    {
        checkVisits<DefaultTag, std::int8_t>({127});
        checkVisits<DefaultTag, std::uint16_t>({65535});
        checkVisits<DefaultTag>({Vec<DimInt<0>, int>{}});
        checkVisits<DefaultTag>({Vec{std::size_t{300}}});
        checkVisits<DefaultTag>({Vec<DimInt<3>, std::uint8_t>{255, 3, 255}, {2, 255, 1}});
        checkVisits<DefaultTag>(
            {Vec{2, 3, 4, 5, 6}, Vec{3, 0, 1, 1, 2}, Vec{1, 70'000, 1, 2, 1}, Vec{7, 1, 5, 1, 300}});

        Executor const ex;
        auto cells = alloc<unsigned>(ex, Vec{1, 1, 1, 1, 1});
        int const huge = 1 << 30;
        CHECK_THROWS_WITH(forEach(ex, Vec{1, -2, 1, 1, 1}, Number{}, cells), ContainsSubstring("is negative"));
        CHECK_THROWS_WITH(forEach(ex, Vec{huge, huge, huge, 1, 1}, Number{}, cells), ContainsSubstring("too many"));
    }

    //! Notes the index at every 2^24th position, and the last, without any memory for those between.
    struct Sample
    {
        static constexpr std::int64_t gap = 1 << 24;

        ALPAKA_FN_ACC void operator()(std::int64_t i, std::int64_t last, Span<std::int64_t> samples) const
        {
            if(i % gap == 0 || i == last)
                samples[(i + gap - 1) / gap] += i;
        }

        template<typename TDim>
        ALPAKA_FN_ACC void operator()(Vec<TDim, int> const& i, std::int64_t last, Span<std::int64_t> samples) const
        {
            (*this)(std::int64_t{i[0]} * 2 + i[1], last, samples);
        }
    };

    TEST_CASE("forEach goes past 2^31 indices, and past the sides of a grid", "[forEach][large]")
    {
        Executor const ex;
        auto const check = [&](auto const& extent, std::int64_t count)
        {
            std::vector<std::int64_t> expected;
            for(std::int64_t i = 0; i < count; i += Sample::gap)
                expected.push_back(i);
            expected.push_back(count - 1);
            auto samples = upload(ex, std::vector<std::int64_t>(expected.size()));
            forEach(ex, extent, Sample{}, count - 1, samples);
            CHECK(download(ex, samples) == expected);
        };
        check(Vec{17'000'003, 2}, 34'000'006);
        if constexpr(!detail::isHostTag<DefaultTag>)
        {
            check(Vec{17'000'003, 2, 1}, 34'000'006);
            check((std::int64_t{1} << 33) + 5, (std::int64_t{1} << 33) + 5);
        }
#ifdef __OPTIMIZE__
        check((std::int64_t{1} << 31) + 5, (std::int64_t{1} << 31) + 5);
#else
        SKIP("2^31 calls take too long in a build that is not optimised");
#endif
    }

    TEST_CASE("upload takes any range, and download any view", "[executor]")
    {
        struct Pair
        {
            explicit Pair(int both) : first(both), second(both)
            {
            }

            int first;
            int second;
        };

        Executor const ex;
        int const plain[] = {4, 5};
        CHECK(download(ex, upload(ex, plain)) == std::vector{4, 5});
        CHECK(download(ex, upload(ex, std::list{1, 2, 3})) == std::vector{1, 2, 3});
        CHECK(download(ex, upload(ex, std::vector{true, false, true})) == std::vector{true, false, true});
        CHECK(download(ex, upload(ex, std::vector<int>{})).empty());
        CHECK(download(ex, upload(ex, std::array{Pair{7}}))[0].second == 7);
        for(std::size_t const count : {1'500'001, 17'000'001})
            CHECK((download(ex, upload(ex, test::ascending(count))) == test::ascending(count)));

        auto const numbers = test::ascending(12);
        auto matrix = upload(ex, Span{numbers.data(), Vec{3, 4}});
        CHECK(download(ex, upload(ex, matrix)) == numbers);
        CHECK(download(ex, span(matrix)[1]) == std::vector{4, 5, 6, 7});
        CHECK(download(ex, span(matrix).slice(Vec{1, 2}, Vec{2, 2})) == std::vector{6, 7, 10, 11});
    }

    TEST_CASE("memcpy, memset and fill take spans", "[executor]")
    {
        Executor const ex;
        auto const numbers = test::ascending(12);
        auto matrix = upload(ex, Span{numbers.data(), Vec{3, 4}});
        auto const cells = span(matrix);
        std::vector<int> row(4);
        memcpy(ex, row, cells[2]);
        memcpy(ex, cells[2], cells[1]);
        memcpy(ex, cells[1], row);
        memset(ex, cells.slice(Vec{0, 3}, Vec{2, 1}), 0xff);
        fill(ex, cells[0].slice(0, 2), 7);
        CHECK(download(ex, matrix) == std::vector{7, 7, 2, -1, 8, 9, 10, -1, 4, 5, 6, 7});
    }

    struct Twice
    {
        ALPAKA_FN_ACC void operator()(int i, Span<int> values) const
        {
            values[i] *= 2;
        }
    };

    TEST_CASE("an executor shares a classic queue, and stands in for it", "[executor]")
    {
        Executor const first;
        Queue<Executor<>, Blocking> queue{first.device()};
        Executor const second{queue};
        CHECK(Executor{second.queue()} == second);
        CHECK(first != second);

        auto values = allocBuf<int, short>(first.device(), 3);
        Event<Executor<>> filled{first.device()};
        fill(first, values, 4);
        enqueue(first, filled);
        wait(second, filled);
        forEach(second, 3, Twice{}, values);
        std::vector<int> result(3);
        memcpy(queue, result, values);
        CHECK(result == std::vector{8, 8, 8});
    }

    TEST_CASE("work reaches host memory that its device can address", "[executor]")
    {
        Executor const ex;
        auto pinned = allocPinned<int>(ex, 1);
        pinned[0] = 3;
        forEach(ex, 1, Twice{}, pinned);
        wait(ex);
        CHECK(pinned[0] == 6);

        std::vector pageable{3};
        if constexpr(detail::isHostTag<DefaultTag>)
            forEach(ex, 1, Twice{}, pageable);
        else
            CHECK_THROWS_WITH(forEach(ex, 1, Twice{}, pageable), ContainsSubstring("cannot address this view"));
        wait(ex);
        CHECK(pageable[0] == (detail::isHostTag<DefaultTag> ? 6 : 3));
    }

    TEST_CASE("timed events measure the work between them", "[executor]")
    {
        Executor const ex;
        auto const before = std::chrono::steady_clock::now();
        TimedEvent const start{ex};
        enqueue(ex, [] { std::this_thread::sleep_for(std::chrono::milliseconds{20}); });
        TimedEvent const stop{ex};
        double const seconds = stop.secondsSince(start);
        CHECK(seconds > 0.015);
        CHECK(seconds < 1.1 * std::chrono::duration<double>(std::chrono::steady_clock::now() - before).count());
        CHECK(start.secondsSince(stop) == -seconds);
    }

    TEST_CASE("withExecutor chooses by name, and by ALPAKA_DEVICE", "[executor]")
    {
        auto const tagOf = []<typename TTag>(Executor<TTag>&) { return TTag::get_name(); };
        unsetenv("ALPAKA_DEVICE");
        CHECK(withExecutor(tagOf) == DefaultTag::get_name());

        // Each name that the error lists gives another back end.
        std::string const marker = "choose from auto, ";
        std::string known;
        try
        {
            withExecutor("abacus", tagOf);
        }
        catch(std::runtime_error const& refusal)
        {
            known = refusal.what();
        }
        REQUIRE_THAT(known, ContainsSubstring("\"abacus\" names no enabled back end; " + marker));
        std::istringstream names{known.substr(known.find(marker) + marker.size())};
        std::set<std::string> reached;
        for(std::string name; std::getline(names >> std::ws, name, ',');)
        {
            CHECK_FALSE(name.starts_with("Tag"));
            reached.insert(withExecutor(name + ":0", tagOf));
            setenv("ALPAKA_DEVICE", name.c_str(), 1);
            CHECK(withExecutor(tagOf) == withExecutor(name, tagOf));
            CHECK_THROWS_WITH(withExecutor(name + ":99", tagOf), ContainsSubstring("there is no device 99"));
            CHECK_THROWS_WITH(withExecutor(name + ":x", tagOf), ContainsSubstring("has no device number"));
        }
        CHECK(reached.size() == std::tuple_size_v<EnabledAccTags>);

        setenv("ALPAKA_DEVICE", "abacus", 1);
        CHECK_THROWS_WITH(withExecutor("auto", tagOf), ContainsSubstring("\"abacus\" in ALPAKA_DEVICE names no"));
        unsetenv("ALPAKA_DEVICE");
    }
}
