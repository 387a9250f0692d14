// SPDX-License-Identifier: MPL-2.0

#include "support/Test.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

namespace rangesTest
{
    using namespace alpaka;
    namespace test = ::test;

    //! Counts the visits to each index, and notes which thread made them.
    struct VisitKernel
    {
        template<typename TAcc, typename TIdx>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TIdx first, TIdx end, int* visits, int* visitors) const
        {
            for(auto const i : uniformElements(acc, first, end))
            {
                static_assert(std::is_same_v<decltype(i), TIdx const>);
                auto const slot = static_cast<std::size_t>(i) - static_cast<std::size_t>(first);
                atomicAdd(acc, &visits[slot], 1);
                visitors[slot] = static_cast<int>(getIdx<Grid, Threads>(acc)[0]);
            }
        }
    };

    using AccsOfEachIndexType = meta::Concatenate<
        test::Accs<1, int>,
        test::Accs<1, std::uint64_t>,
        std::tuple<
            meta::Front<test::Accs<1, unsigned>>,
            meta::Front<test::Accs<1, std::int64_t>>,
            meta::Front<test::Accs<1, std::int16_t>>>>;

    TEMPLATE_LIST_TEST_CASE(
        "uniformElements gives each index to the one thread it belongs to",
        "[range]",
        AccsOfEachIndexType)
    {
        using I = Idx<TestType>;
        constexpr I highest = std::numeric_limits<I>::max();
        constexpr I lowest = std::numeric_limits<I>::lowest();
        test::Bench<TestType> bench;
        std::mt19937 random{1};
        auto const upTo = [&](int most) { return std::uniform_int_distribution{0, most}(random); };

        for(int trial = 0; trial != 48; ++trial)
        {
            int const count = trial < 8 ? trial / 4 : upTo(3000);
            I const firsts[] = {0, static_cast<I>(upTo(100)), lowest, static_cast<I>(highest - static_cast<I>(count))};
            I const first = firsts[trial % 4];
            auto const end = static_cast<I>(first + static_cast<I>(count));
            test::WorkDiv<TestType> const workDiv{1 + upTo(9), test::threadsOr1<TestType>(1 + upTo(69)), 1 + upTo(6)};
            CAPTURE(first, end, workDiv);

            auto const size = static_cast<std::size_t>(count);
            auto visits = bench.template zeros<int>(size);
            auto visitors = bench.template zeros<int>(size);
            exec<TestType>(bench.queue, workDiv, VisitKernel{}, first, end, visits.data(), visitors.data());

            auto const elements = static_cast<std::size_t>(getWorkDiv<Thread, Elems>(workDiv)[0]);
            auto const threads = static_cast<std::size_t>(getWorkDiv<Grid, Threads>(workDiv)[0]);
            std::vector<int> owners(size);
            for(std::size_t i = 0; i != size; ++i)
                owners[i] = static_cast<int>(i / elements % threads);
            REQUIRE(bench.download(visits) == std::vector<int>(size, 1));
            REQUIRE(bench.download(visitors) == owners);
        }
    }

    TEST_CASE("uniformElements spans a whole index type, with a grid as large as that type allows", "[range]")
    {
        using Acc = meta::Front<test::Accs<1, std::int16_t>>;
        test::Bench<Acc> bench;
        auto visits = bench.zeros<int>(65535);
        auto visitors = bench.zeros<int>(65535);
        test::WorkDiv<Acc> const workDiv{4681, 1, 7}; // 32767 elements
        exec<Acc>(
            bench.queue,
            workDiv,
            VisitKernel{},
            std::int16_t{-32768},
            std::int16_t{32767},
            visits.data(),
            visitors.data());
        CHECK(bench.download(visits) == std::vector<int>(65535, 1));
    }

    struct VisitBoxKernel
    {
        template<typename TAcc, typename TVec>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TVec extent, int* visits) const
        {
            for(auto const index : uniformElementsND(acc, extent))
                atomicAdd(
                    acc,
                    &visits[TVec::Dim::value == 0 ? 0 : mapIdx<1>(index, extent)[0]],
                    (index < extent).all() ? 1 : 100);
        }
    };

    using AccsOfEachDimension = meta::Concatenate<
        test::Accs<0>,
        test::Accs<3, unsigned>,
        std::tuple<meta::Front<test::Accs<1>>, meta::Front<test::Accs<2>>, meta::Front<test::Accs<5>>>>;

    TEMPLATE_LIST_TEST_CASE("uniformElementsND visits each cell once", "[range]", AccsOfEachDimension)
    {
        using V = Vec<Dim<TestType>, Idx<TestType>>;
        constexpr auto dimensions = Dim<TestType>::value;
        test::Bench<TestType> bench;
        std::mt19937 random{2};
        // A GPU launch has no extent beyond its last three dimensions.
        auto const draw = [&](int least, int most, bool isLaunch)
        {
            V drawn = V::ones();
            for(std::size_t d = isLaunch && test::isGpu<TestType> && dimensions > 3 ? dimensions - 3 : 0;
                d != dimensions;
                ++d)
                drawn[d] = static_cast<Idx<TestType>>(std::uniform_int_distribution{least, most}(random));
            return drawn;
        };

        for(int trial = 0; trial != 30; ++trial)
        {
            auto const extent = draw(trial < 10 ? 0 : 1, dimensions > 3 ? 5 : 23, false);
            test::WorkDiv<TestType> const workDiv{
                draw(1, 3, true), draw(1, test::threadsOr1<TestType>(3), true), draw(1, 3, false)};
            CAPTURE(extent, workDiv);
            auto const size = static_cast<std::size_t>(extent.prod());
            auto visits = bench.template zeros<int>(size + 1);
            exec<TestType>(bench.queue, workDiv, VisitBoxKernel{}, extent, visits.data());
            std::vector<int> expected(size, 1);
            expected.push_back(0);
            REQUIRE(bench.download(visits) == expected);
        }
    }

    //! What the ranges of a 2-D grid give one thread, as a list of numbers with -1 after each range.
    struct ListKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int* list) const
        {
            if(getIdx<Grid, Threads>(acc) != Vec{1, 1})
                return;
            auto const append = [&](auto const& range)
            {
                for(auto const i : range)
                    *list++ = i;
                *list++ = -1;
            };
            auto const appendCells = [&](auto const& range)
            {
                for(auto const [y, x] : range)
                    *list++ = 100 * y + x;
                *list++ = -1;
            };
            append(uniformElementsAlongX(acc));
            append(uniformElementsAlongX(acc, 14UL));
            append(uniformElementsAlongY(acc, 1, 9));
            append(uniformElementsAlong<1>(acc, 9, 2));
            append(independentGroupElementsAlongX(acc, 2, 7));
            append(independentGroupElementsAlongY(acc));
            append(independentGroupsAlongX(acc, 8));
            append(independentGroupsAlongY(acc));
            append(uniformGroupsAlongX(acc, 13));
            append(uniformGroupsAlongX(acc));
            appendCells(uniformGroupElementsAlongX(acc, 4, 14));
            appendCells(uniformGroupElementsAlongY(acc, 3));
            appendCells(uniformElementsND(acc));
            appendCells(uniformElementsND(acc, Vec{7, 13}));
        }
    };

    TEMPLATE_LIST_TEST_CASE("each range gives a thread its indices in order", "[range]", test::Accs<2>)
    {
        // clang-format off
        std::vector<int> const expected{
            3, 4, 5, -1,
            3, 4, 5, 12, 13, -1,
            3, 4, 7, 8, -1,
            -1,
            2, 3, 4, 5, 6, -1,
            0, 1, -1,
            1, 4, 7, -1,
            1, -1,
            1, 4, -1,
            1, -1,
            1200, 1301, -1,
            600, 701, -1,
            203, 204, 205, 303, 304, 305, -1,
            203, 204, 205, 303, 304, 305, 212, 312, 603, 604, 605, 612, -1};
        // clang-format on
        test::Bench<TestType> bench;
        auto list = bench.template zeros<int>(expected.size() + 64);
        exec<TestType>(bench.queue, test::WorkDiv<TestType>{{2, 3}, {1, 1}, {2, 3}}, ListKernel{}, list.data());
        auto listed = bench.download(list);
        listed.resize(expected.size());
        CHECK(listed == expected);
    }

    //! Reverses each group through shared memory, and counts how often the blocks between them see each index.
    struct GroupKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int count, int* reversed, int* seen) const
        {
            auto& tile = declareSharedVar<int[256], 0>(acc);
            int const size = getWorkDiv<Block, Elems>(acc)[0];
            for(int const group : uniformGroups(acc, count))
            {
                int const length = math::min(acc, size, count - group * size);
                for(auto const [global, local] : uniformGroupElements(acc, group, count))
                    tile[local] = global;
                syncBlockThreads(acc);
                for(auto const [global, local] : uniformGroupElements(acc, group, count))
                    reversed[global] = tile[length - 1 - local];
                syncBlockThreads(acc);
            }
            for([[maybe_unused]] int const group : independentGroups(acc, 5))
                for(int const i : independentGroupElements(acc, count))
                    atomicAdd(acc, &seen[i], 1);
        }
    };

    TEMPLATE_LIST_TEST_CASE("a loop over groups may hold a barrier", "[range]", test::Accs1D)
    {
        constexpr int count = 1001;
        test::Bench<TestType> bench;
        auto reversed = bench.template zeros<int>(count);
        auto seen = bench.template zeros<int>(count);
        test::WorkDiv<TestType> const workDiv{3, test::threadsOr1<TestType>(33), 3};
        exec<TestType>(bench.queue, workDiv, GroupKernel{}, count, reversed.data(), seen.data());

        std::vector<int> expected(count);
        std::iota(expected.begin(), expected.end(), 0);
        int const size = getWorkDiv<Block, Elems>(workDiv)[0];
        for(int start = 0; start < count; start += size)
            std::reverse(expected.begin() + start, expected.begin() + std::min(start + size, count));
        CHECK(bench.download(reversed) == expected);
        CHECK(bench.download(seen) == std::vector<int>(count, 5));
    }
}
