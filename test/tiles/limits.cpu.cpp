// SPDX-License-Identifier: MPL-2.0

//! \file
//! The ring of stages, and what forEachTile refuses.

#include "Matrices.hpp"

#include <cstddef>
#include <deque>
#include <stdexcept>

namespace tilesTest
{
    TEST_CASE("the ring never hands out memory or barriers that are in use", "[tiles]")
    {
        using namespace detail::tiling;
        struct InUse
        {
            unsigned turn;
            unsigned first;
            unsigned end;
        };

        Random random{17};
        for(unsigned const units : {128, 192, 255})
        {
            StageRing ring{units * ringUnit};
            std::deque<InUse> inUse;
            bool isSound = true;
            for(int step = 0; step != 3000; ++step)
            {
                unsigned const bytes = (1 + random(step / 100 % 2 == 0 ? 128 : 16)) * ringUnit;
                auto const stage = ring.take(bytes);
                ring.makeRoom(
                    stage,
                    [&](Turn turn)
                    {
                        isSound = isSound && turn.number == inUse.at(0).turn;
                        inUse.pop_front();
                    });
                isSound = isSound && stage.offset + bytes <= units * ringUnit && inUse.size() < ringSlots;
                for(auto const& other : inUse)
                    isSound = isSound && (other.end <= stage.offset || other.first >= stage.offset + bytes);
                inUse.push_back({stage.turn.number, stage.offset, stage.offset + bytes});
            }
            CHECK(isSound);
        }

        StageRing ring{192 * ringUnit};
        int waits = 0;
        for(int step = 0; step != 10; ++step)
            ring.makeRoom(ring.take(48 * ringUnit), [&](Turn) { ++waits; });
        CHECK(waits == 10 - 4);
    }

    struct Misuse
    {
        void operator()(auto const& team, int, int, Span<float, 2> matrix) const
        {
            auto const walk = tile::down<16, 16>(matrix, 0, 0);
            auto const inner = [&](int, auto const&) { tile::stagedLoop(team, 16, [](int, auto const&) {}, walk); };
            if(nestsLoops)
                tile::stagedLoop(team, 16, inner, walk);
            else
                team.forEach(1, [&](int) { static_cast<void>(tile::filled<16, 16>(team, 0)); });
        }

        bool nestsLoops;
    };

    TEMPLATE_LIST_TEST_CASE("forEachTile names what it cannot run", "[tiles]", Tags)
    {
        Executor<TestType> const ex;
        auto matrix = alloc<float>(ex, Vec{16, 16});
        auto const run = [&](auto const& extent, Span<float, 2> argument, bool nestsLoops)
        {
            forEachTile(ex, extent, tile::Shape<float, 16, 16, 16>{}, Misuse{nestsLoops}, argument);
            wait(ex);
        };
        CHECK_NOTHROW(run(Vec{0, 5}, matrix, true));
        CHECK_THROWS_WITH(
            run(Vec{1, 1}, matrix, true), ContainsSubstring("a step of a staged loop cannot run another"));
        CHECK_THROWS_WITH(run(Vec{1, 1}, matrix, false), ContainsSubstring("cannot call the team"));
        CHECK_THROWS_WITH(run(Vec{1, 1 << 30}, matrix, true), ContainsSubstring("has a side above 10^9"));
        CHECK_THROWS_WITH(run(Vec{1 << 20, 1 << 20}, matrix, true), ContainsSubstring("has 2^31 tiles or more"));
        Span<float, 2> const tall{matrix.data(), Vec{1 << 30, 1}};
        CHECK_THROWS_WITH(run(Vec{1, 1}, tall, true), ContainsSubstring("an argument of extent (1073741824, 1)"));
    }
}
