// SPDX-License-Identifier: MPL-2.0

//! \file
//! segmentedReduce and reduceByKey against std::accumulate.

#include "Cases.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace segmentsTest
{
    using namespace alpaka;
    using namespace ::test::cases;
    using ::test::Compose;
    using ::test::randomValues;
    using Map = ::test::Affine<1>;
    using Word = std::uint32_t;
    using Offsets = std::vector<int>;

    enum class Lengths
    {
        Short,
        MostlyEmpty,
        PowerLaw,
        WholeTiles,
        OneSegment
    };

    constexpr Lengths allLengths[]
        = {Lengths::Short, Lengths::MostlyEmpty, Lengths::PowerLaw, Lengths::WholeTiles, Lengths::OneSegment};

    //! The segments cover [first, last).
    Offsets randomOffsets(std::size_t first, std::size_t last, Lengths lengths)
    {
        Random random{last};
        auto const nextLength = [&]() -> std::size_t
        {
            switch(lengths)
            {
            case Lengths::Short:
                return random(9);
            case Lengths::MostlyEmpty:
                return random(100) == 0 ? random(800) : 0;
            case Lengths::PowerLaw:
                return random.skewed(last > 20'000 ? 19 : 13);
            case Lengths::WholeTiles:
                return std::size_t{512} * random(5);
            default:
                return last;
            }
        };
        Offsets offsets{static_cast<int>(first)};
        for(auto end = first; offsets.size() == 1 || end != last;)
            offsets.push_back(static_cast<int>(end = std::min(end + nextLength(), last)));
        return offsets;
    }

    template<typename T, typename TOp>
    std::vector<T> accumulateSegments(std::vector<T> const& values, Offsets const& offsets, T const& init, TOp op)
    {
        std::vector<T> results;
        for(std::size_t segment = 0; segment + 1 != offsets.size(); ++segment)
            results.push_back(
                std::accumulate(values.begin() + offsets[segment], values.begin() + offsets[segment + 1], init, op));
        return results;
    }

    template<typename T, typename TTag, typename TOp>
    void checkSegmentedReduce(Executor<TTag> const& ex, std::size_t size, TOp op)
    {
        auto const values = randomValues<T>(size);
        for(auto const lengths : allLengths)
        {
            CAPTURE(size, static_cast<int>(lengths));
            auto const margin = lengths == Lengths::PowerLaw ? size / 9 : 0;
            auto const offsets = randomOffsets(margin, size - margin, lengths);
            Array in{ex, values, lengths == Lengths::MostlyEmpty ? 1U : 0U};
            auto out = destination<T>(ex, offsets.size() - 1);
            segmentedReduce(ex, *out, *in, upload(ex, offsets), T(5), op);
            CHECK(out.startsWith(accumulateSegments(values, offsets, T(5), op)));
        }
    }

    TEMPLATE_LIST_TEST_CASE("segmentedReduce matches std::accumulate for segments of any lengths", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        for(auto const size : sizes<TestType>())
        {
            auto const reduced = isEmulated<TestType> ? std::min<std::size_t>(size, 4100) : size;
            checkSegmentedReduce<Map>(ex, reduced, Compose{});
            checkSegmentedReduce<Word>(ex, reduced, Plus{});
        }
    }

    TEMPLATE_LIST_TEST_CASE("segmentedReduce reports offsets that descend or lie outside", "[algorithm]", Tags)
    {
        if constexpr(detail::isHostTag<TestType>)
        {
            Executor<TestType> const ex;
            auto const size = manyElements<TestType> / 4;
            auto const in = upload(ex, randomValues<Word>(size));
            auto const good = randomOffsets(0, size, Lengths::Short);
            auto out = alloc<Word>(ex, good.size() - 1);
            for(auto const position : {std::size_t{0}, good.size() / 2, good.size() - 1})
                for(int const wrong : {-1, static_cast<int>(size) + 1, position == 0 ? 900 : 3})
                {
                    CAPTURE(position, wrong);
                    auto offsets = good;
                    offsets[position] = wrong;
                    segmentedReduce(ex, out, in, upload(ex, offsets), 0);
                    CHECK_THROWS_WITH(wait(ex), ContainsSubstring("the offsets must ascend from 0 to at most"));
                }
            segmentedReduce(ex, span(out).slice(0, 2), in, upload(ex, {0, 7, 4}), 0);
            CHECK_THROWS_WITH(wait(ex), ContainsSubstring("segmentedReduce: segment 1 runs from 7 to 4"));
        }
        else
            SKIP("a GPU would trap, and be lost to the other tests");
    }

    TEMPLATE_LIST_TEST_CASE("reduceByKey matches std::accumulate for runs of any lengths", "[algorithm]", Tags)
    {
        Executor<TestType> const ex;
        for(auto const wanted : sizes<TestType>())
            for(auto const lengths : allLengths)
            {
                auto const size = isEmulated<TestType> ? std::min<std::size_t>(wanted, 3300) : wanted;
                CAPTURE(size, static_cast<int>(lengths));
                auto const values = randomValues<Map>(size);
                auto offsets = randomOffsets(0, size, lengths);
                offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
                std::vector<Word> keys;
                std::vector<Word> runKeys;
                std::vector<Map> runValues;
                for(Word run = 0; run + 1 != offsets.size(); ++run)
                {
                    auto const first = values.begin() + offsets[run];
                    keys.resize(static_cast<std::size_t>(offsets[run + 1]), run % 3);
                    runKeys.push_back(run % 3);
                    runValues.push_back(
                        std::accumulate(first + 1, values.begin() + offsets[run + 1], *first, Compose{}));
                }

                Array inKeys{ex, keys, lengths == Lengths::MostlyEmpty ? 1U : 0U};
                auto const inValues = upload(ex, values);
                auto const room = lengths == Lengths::Short ? runKeys.size() : runKeys.size() + 3;
                auto outKeys = destination<Word>(ex, room);
                auto outValues = destination<Map>(ex, room);
                CHECK(reduceByKey(ex, *outKeys, *outValues, *inKeys, inValues, Compose{}) == runKeys.size());
                CHECK((outKeys.startsWith(runKeys) && outValues.startsWith(runValues)));

                if(lengths != Lengths::Short)
                    continue;
                auto fewKeys = destination<Word>(ex, room / 2);
                auto fewValues = destination<Map>(ex, room / 2);
                auto count = alloc<std::size_t>(ex, 1);
                Graph const graph{
                    ex, [&] { reduceByKeyInto(ex, *fewKeys, *fewValues, count, *inKeys, inValues, Compose{}); }};
                graph.replay();
                CHECK(download(ex, count)[0] == runKeys.size());
                CHECK((fewKeys.startsWith(runKeys) && fewValues.startsWith(runValues)));
            }
    }

    TEMPLATE_LIST_TEST_CASE("an operator's exception in a segment reaches the caller", "[algorithm]", Tags)
    {
        if constexpr(detail::isHostTag<TestType>)
        {
            Executor<TestType> const ex;
            std::vector values(manyElements<TestType> / 4, Map{1});
            values[values.size() / 3].scale = 0;
            std::vector<Word> const keys(values.size());
            std::vector<Word> outKeys(1);
            std::vector out{Map{1}};
            Offsets const offsets{0, static_cast<int>(values.size())};
            segmentedReduce(ex, out, values, offsets, Map{1}, Compose{});
            CHECK_THROWS_WITH(wait(ex), ContainsSubstring("the scale is even"));
            CHECK_THROWS_WITH(
                reduceByKey(ex, outKeys, out, keys, values, Compose{}), ContainsSubstring("the scale is even"));
        }
        else
            SKIP("a GPU kernel cannot throw");
    }

    TEST_CASE("segmentedReduce and reduceByKey refuse bad shapes", "[algorithm]")
    {
        AnyExecutor const ex;
        auto keys = upload(ex, {1U, 1U, 2U, 3U});
        auto values = upload(ex, randomValues<Map>(4));
        auto two = destination<Word>(ex, 2);
        auto twoValues = destination<Map>(ex, 2);
        auto const offsets = upload(ex, {0, 4});
        auto const overlaps = ContainsSubstring("the destination overlaps an input");
        CHECK_THROWS_WITH(
            segmentedReduce(ex, *two, keys, offsets, 0),
            ContainsSubstring("2 results need 3 offsets, but there are 2"));
        CHECK_THROWS_WITH(segmentedReduce(ex, span(keys).slice(3, 1), keys, offsets, 0), overlaps);
        CHECK_THROWS_WITH(segmentedReduce(ex, (*two).slice(0, 1), keys, offsets, -1), ContainsSubstring("init is -1"));
        CHECK_NOTHROW(segmentedReduce(ex, Span<Word>{}, keys, Span<int>{}, 0));
        CHECK_THROWS_WITH(reduceByKey(ex, keys, *twoValues, keys, values, Compose{}), overlaps);
        CHECK_THROWS_WITH(
            reduceByKey(ex, *two, *twoValues, keys, span(values).slice(0, 3), Compose{}),
            ContainsSubstring("there are 4 keys but 3 values"));
        CHECK((two.startsWith({}) && twoValues.startsWith({})));
        CHECK_THROWS_WITH(
            reduceByKey(ex, *two, *twoValues, keys, values, Compose{}),
            ContainsSubstring("3 runs were found, but the destination has 2"));
    }
}
