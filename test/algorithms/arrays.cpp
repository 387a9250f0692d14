// SPDX-License-Identifier: MPL-2.0

//! \file
//! transform and the reductions on arrays of three dimensions, in seeded random layouts, against plain loops.

#include "algorithms/Values.hpp"
#include "support/Catch.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <set>
#include <stdexcept>
#include <vector>

namespace arraysTest
{
    using namespace alpaka;
    namespace test = ::test;

    // One back end is enough, since the others share its loops or its kernels.
#ifdef ALPAKA_ACC_CPU_CHECKED_ENABLED
    using Tag = TagCpuChecked;
#else
    using Tag = DefaultTag;
#endif

    using Map = test::Affine<1>;
    using Shape = Vec<DimInt<3>, std::size_t>;
    using Random = std::mt19937;

    //! Every kind of short, long and awkward side. Emulated warps reach all their paths with less.
    std::vector<Shape> shapes()
    {
        std::vector<Shape> list{
            {1, 1, 1}, {2, 0, 3}, {3, 4, 5}, {1, 70, 1}, {2, 17, 33}, {150, 2, 3}, {1, 2, 401}, {3, 2, 31}};
        if constexpr(!hasWarps<Tag> || !detail::isHostTag<Tag>)
            list.insert(list.end(), {{2, 1, 40'003}, {20'001, 3, 1}, {9, 40, 100}});
        return list;
    }

    //! Random values on the device and on the host. In memory the dimensions have a random order and, if `hasGaps`,
    //! random steps, padding and directions.
    template<typename T, std::size_t N = 3>
    struct Array
    {
        Array(Executor<Tag> const& ex, Vec<DimInt<N>, std::size_t> const& extents, Random& random, bool hasGaps)
        {
            std::array<std::size_t, N> order{};
            std::generate(order.begin(), order.end(), [d = N]() mutable { return --d; });
            if(random() % 3 != 0)
                std::shuffle(order.begin(), order.end(), random);
            Vec<DimInt<N>, std::ptrdiff_t> pitches;
            std::size_t size = 1;
            std::size_t origin = 0;
            for(auto const d : order)
            {
                size *= hasGaps && random() % 4 == 0 ? 2 : 1;
                pitches[d] = static_cast<std::ptrdiff_t>(size * sizeof(T));
                if(hasGaps && extents[d] != 0 && random() % 5 == 0)
                {
                    origin += (extents[d] - 1) * size;
                    pitches[d] = -pitches[d];
                }
                size *= std::max<std::size_t>(extents[d] + (hasGaps ? random() % 2 : 0), 1);
            }
            values = test::randomValues<T>(size, random() % 1000);
            buffer = upload(ex, values);
            host = {values.data() + origin, extents, pitches};
            device = {buffer.data() + origin, extents, pitches};
        }

        std::vector<T> values;
        Buffer<T, 1, Tag> buffer;
        Span<T, N, Strided> host;
        Span<T, N, Strided> device;
    };

    //! Calls `check(extents, random, hasGaps)` a few times for each shape.
    template<typename TCheck>
    void forEachCase(TCheck const& check)
    {
        Random random{17};
        for(auto const& extents : shapes())
            for(int round = 0; round != (extents.prod() < 1000 ? 6 : 3); ++round)
            {
                CAPTURE(extents, round);
                check(extents, random, round % 3 != 0);
            }
    }

    struct Mix
    {
        ALPAKA_FN_HOST_ACC unsigned operator()(unsigned a, unsigned b) const
        {
            return a * 3 + b;
        }
    };

    TEST_CASE("transform takes any mix of layouts, and writes nothing else", "[arrays]")
    {
        Executor<Tag> const ex;
        forEachCase(
            [&](Shape const& extents, Random& random, bool hasGaps)
            {
                Array<unsigned> out{ex, extents, random, hasGaps};
                Array<unsigned> const a{ex, extents, random, hasGaps};
                Array<unsigned> const b{ex, extents, random, hasGaps};
                transform(ex, out.device, Mix{}, a.device, b.device);
                transform(ex, out.device, Mix{}, out.device, out.device);
                meta::ndLoopIncIdx(extents, [&](Shape const& i) { out.host[i] = 4 * Mix{}(a.host[i], b.host[i]); });
                CHECK((download(ex, out.buffer) == out.values));
            });
    }

    TEST_CASE("transform writes a window that starts within a cache line", "[arrays]")
    {
        Executor<Tag> const ex;
        Shape const extents{3, 11, 192};
        auto expected = test::randomValues<unsigned>(extents.prod());
        auto buffer = upload(ex, expected, extents);
        auto const windowOf = [](Span<unsigned, 3> all) { return all.slice(Vec{1, 1, 3}, Vec{2, 9, 170}); };
        auto const window = windowOf(buffer);
        transform(ex, window, Mix{}, window, window);
        auto const onHost = windowOf({expected.data(), extents});
        meta::ndLoopIncIdx(onHost.extents(), [&](Shape const& i) { onHost[i] *= 4; });
        CHECK((download(ex, buffer) == expected));
    }

    TEST_CASE("a reduction combines any layout in row-major order", "[arrays]")
    {
        Executor<Tag> const ex;
        forEachCase(
            [&](Shape const& extents, Random& random, bool hasGaps)
            {
                Array<unsigned> const a{ex, extents, random, hasGaps};
                Array<unsigned> const b{ex, extents, random, hasGaps};
                Array<Map> const maps{ex, extents, random, hasGaps};
                unsigned sum = 7;
                Map chain{5};
                auto const add = [&](Shape const& i)
                {
                    sum += Mix{}(a.host[i], b.host[i]);
                    chain = test::Compose{}(chain, maps.host[i]);
                };
                meta::ndLoopIncIdx(extents, add);
                CHECK(transformReduce(ex, 7U, Plus{}, Mix{}, a.device, b.device) == sum);
                CHECK((reduce(ex, maps.device, Map{5}, test::Compose{}) == chain));
            });
    }

    //! Compares `reduceAlong` on every axis with a plain loop.
    template<typename T, typename TOp>
    void checkAlongEachAxis(TOp const& op)
    {
        Executor<Tag> const ex;
        forEachCase(
            [&](Shape const& extents, Random& random, bool hasGaps)
            {
                Array<T> const in{ex, extents, random, hasGaps};
                for(int axis = 0; axis != 3; ++axis)
                {
                    CAPTURE(axis);
                    auto const drop
                        = [axis](Shape const& i) { return Vec{i[axis == 0 ? 1 : 0], i[axis == 2 ? 1 : 2]}; };
                    Array<T, 2> out{ex, drop(extents), random, hasGaps};
                    reduceAlong(ex, out.device, in.device, axis, T{5}, op);
                    meta::ndLoopIncIdx(drop(extents), [&](auto const& i) { out.host[i] = T{5}; });
                    meta::ndLoopIncIdx(
                        extents, [&](Shape const& i) { out.host[drop(i)] = op(out.host[drop(i)], in.host[i]); });
                    CHECK((download(ex, out.buffer) == out.values));
                }
            });
    }

    TEST_CASE("reduceAlong reduces each axis of any layout, in order", "[arrays]")
    {
        checkAlongEachAxis<unsigned>(Plus{});
        checkAlongEachAxis<Map>(test::Compose{});
    }

    struct CountVisit
    {
        ALPAKA_FN_ACC unsigned operator()(int z, int y, int x, Span<unsigned, 3> visits, Span<unsigned const, 3> before)
            const
        {
            visits(z, y, x) = before(z, y, x) + 1;
            return static_cast<unsigned>(z * 1009 + y * 31 + x);
        }
    };

    TEST_CASE("forEach and forEachReduce give a function of (z, y, x) each index once", "[arrays]")
    {
        Executor<Tag> const ex;
        auto list = shapes();
        if constexpr(!detail::isHostTag<Tag>) // Only there does a thread take several indices.
            list.insert(list.end(), {{3, 400'001, 2}, {150, 161, 190}, {1, 2, 2'000'011}});
        for(auto const& extents : list)
        {
            CAPTURE(extents);
            auto visits = alloc<unsigned>(ex, extents);
            memset(ex, visits, 0);
            unsigned sum = 0;
            meta::ndLoopIncIdx(extents, [&](Shape const& i) { sum += unsigned(i.z() * 1009 + i.y() * 31 + i.x()); });
            forEach(ex, extents, CountVisit{}, visits, visits);
            CHECK(forEachReduce(ex, extents, 0U, Plus{}, CountVisit{}, visits, visits) == sum);
            CHECK((download(ex, visits) == std::vector<unsigned>(extents.prod(), 2)));
        }
        CHECK_THROWS_WITH(
            forEach(ex, Shape{1, 3'000'000'000, 1}, CountVisit{}, Span<unsigned, 3>{}, Span<unsigned, 3>{}),
            ContainsSubstring("forEach: the extent is 3000000000, but the function's index type ends at 2147483647"));
    }

    //! Lets a small extent have columns, and idle threads at the start of its rows.
    struct EagerColumns : detail::PortableTuning<32>
    {
        static constexpr std::size_t cacheLineBytes = 16;
        static constexpr std::size_t lineThreadsPerProcessor = 1;
        static constexpr std::size_t columnDepth = 3;
    };

    struct AddShifted
    {
        using Index = Vec<DimInt<4>, std::size_t>;

        ALPAKA_FN_ACC void operator()(Index const& i, Span<unsigned, 4> out, Span<unsigned const, 4> in) const
        {
            out[i] += in[i + Index::ones()];
        }
    };

    TEST_CASE("threads that walk columns visit each index once", "[arrays]")
    {
        if(detail::LauncherOf<Tag>::isSingleThread)
            SKIP("columns need blocks of several threads");
        Executor<Tag> const ex;
        AddShifted::Index const extents{2, 11, 5, 19};
        auto const padded = extents + AddShifted::Index::ones();
        auto in = upload(ex, test::randomValues<unsigned>(padded.prod()), padded);
        auto field = alloc<unsigned>(ex, padded);
        memset(ex, field, 0);
        auto const out = span(field).slice(AddShifted::Index::ones(), extents);
        REQUIRE(detail::forEachInColumns<EagerColumns>(ex, extents, AddShifted{}, out, span(in)));
        auto const expected = download(ex, span(in).slice(AddShifted::Index::ones(), extents));
        CHECK(download(ex, out) == expected);
        auto const all = download(ex, field);
        CHECK(std::accumulate(all.begin(), all.end(), 0U) == std::accumulate(expected.begin(), expected.end(), 0U));

        // A pitch beyond 32 bits is left to the kernel without columns.
        Span<unsigned, 4> const wide{out.data(), extents, AddShifted::Index{1ULL << 31, 1024, 128, 4}};
        CHECK(!detail::forEachInColumns<EagerColumns>(ex, extents, AddShifted{}, wide, span(in)));

        // So is an extent of which each index stands for several cells.
        AddShifted::Index const coarse{2, 11, 5, 2};
        CHECK(!detail::forEachInColumns<EagerColumns>(ex, coarse, AddShifted{}, out, span(in)));
    }

    TEST_CASE("the algorithms on arrays refuse bad shapes and overlaps, and write nothing", "[arrays]")
    {
        Executor<Tag> const ex;
        auto const values = test::randomValues<unsigned>(24);
        auto buffer = upload(ex, values, Vec{2, 3, 4}, Dense{});
        auto const cube = span(buffer);
        auto const left = subspan(cube, whole, whole, Slice{0, 2});
        auto const middle = subspan(cube, whole, whole, Slice{1, 2});
        auto const plane = subspan(cube, whole, whole, 0);
        auto sums = alloc<unsigned>(ex, Vec{2, 3});

        CHECK_THROWS_WITH(
            transform(ex, left, Mix{}, left, cube),
            ContainsSubstring("transform: the destination has extents (2, 3, 2), but an input has (2, 3, 4)"));
        CHECK_THROWS_WITH(
            transform(ex, left, Mix{}, left, middle),
            ContainsSubstring(
                "overlaps an input: it has extents (2, 3, 2) and pitches (48, 16, 4), and the input starts 4"));
        CHECK_THROWS_AS(transform(ex, cube, Mix{}, cube, reversed<2>(cube)), std::invalid_argument);
        Span<unsigned, 3, Strided> const repeated{cube.data(), Vec{2, 3, 2}, Vec{0, 16, 4}};
        CHECK_THROWS_WITH(
            transform(ex, repeated, Mix{}, repeated, repeated), ContainsSubstring("elements overlap each other"));
        CHECK_THROWS_WITH(
            transformReduce(ex, 0U, Plus{}, Mix{}, left, cube),
            ContainsSubstring("the first input has extents (2, 3, 2), but an input has (2, 3, 4)"));
        CHECK_THROWS_WITH(reduceAlong(ex, sums, cube, -1, 0U), ContainsSubstring("no axis -1 in extents (2, 3, 4)"));
        CHECK_THROWS_WITH(
            reduceAlong(ex, sums, cube, 1, 0U),
            ContainsSubstring("reduceAlong: the destination has extents (2, 3) and the input (2, 3, 4)"));
        CHECK_THROWS_WITH(reduceAlong(ex, plane, left, 2, 0U), ContainsSubstring("the destination overlaps an input"));
        CHECK(download(ex, buffer) == values);

        // Elements between the input's are no overlap, and an input may repeat its own.
        reduceAlong(ex, plane, middle, 2, 0U);
        reduceAlong(ex, sums, repeated, 2, 0U);
        CHECK(download(ex, sums)[4] == 2 * values[5] + values[6]);
    }

    TEST_CASE("the test for overlap agrees with a list of all bytes", "[arrays]")
    {
        Random random{3};
        std::array<char, 1000> memory{};
        auto const any = [&](int low, int high) { return low + static_cast<int>(random() % unsigned(high - low + 1)); };
        auto const make = [&]
        {
            return Span<std::array<char, 2>, 3, Strided>{
                reinterpret_cast<std::array<char, 2>*>(memory.data() + any(480, 520)),
                Vec{any(0, 4), any(1, 3), any(1, 3)},
                Vec{any(-40, 40), any(-20, 20), any(-6, 6)}};
        };
        auto const addBytes = [](std::set<char const*>& bytes, auto const& elements)
        {
            meta::ndLoopIncIdx(
                elements.extents(), [&](Shape const& i) { bytes.insert({&elements[i][0], &elements[i][1]}); });
        };
        for(int round = 0; round != 3000; ++round)
        {
            auto const a = make();
            auto const b = make();
            std::set<char const*> ofA;
            std::set<char const*> ofB;
            addBytes(ofA, a);
            addBytes(ofB, b);
            bool const shares = std::any_of(ofA.begin(), ofA.end(), [&](char const* at) { return ofB.contains(at); });
            REQUIRE(detail::Footprint{a}.overlaps(detail::Footprint{b}) == shares);
            REQUIRE(detail::Footprint{a}.overlapsItself() == (ofA.size() != 2 * a.size()));
        }
    }

    TEST_CASE("a graph replays reduceAlong on the data of that time", "[arrays]")
    {
        Executor<Tag> const ex;
        auto in = alloc<unsigned>(ex, Vec{1, 2, 50'000 / (hasWarps<Tag> ? 50 : 1)});
        auto out = alloc<unsigned>(ex, Vec{1, 2});
        Graph const graph{ex, [&] { reduceAlong(ex, out, in, 2, 0U); }};
        for(unsigned const value : {1U, 3U})
        {
            fill(ex, in, value);
            graph.replay();
            CHECK(download(ex, out) == std::vector<unsigned>(2, value * static_cast<unsigned>(in.extent(2))));
        }
    }
}
