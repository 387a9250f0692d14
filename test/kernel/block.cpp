// SPDX-License-Identifier: MPL-2.0

//! \file
//! What the threads of a block share: indices, memory and barriers.

#include "support/Test.hpp"

#include <cstdint>
#include <numeric>
#include <vector>

namespace blockTest
{
    using namespace alpaka;
    namespace test = ::test;

    struct Position
    {
        using V = Vec<DimInt<3>, int>;

        V block, thread, firstElement, blocks, threads, elements, gridThreads, blockElements, gridElements;
        bool isFirstOfGrid, isFirstOfBlock;

        bool operator==(Position const&) const = default;
    };

    struct PositionKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Position* positions) const
        {
            WorkDivMembers<DimInt<3>, int> const copy{acc};
            positions[mapIdx<1>(getIdx<Grid, Threads>(acc), getWorkDiv<Grid, Threads>(acc))[0]]
                = {getIdx<Grid, Blocks>(acc),
                   getIdx<Block, Threads>(acc, copy),
                   getIdxThreadFirstElem(acc),
                   copy.m_gridBlockExtent,
                   copy.m_blockThreadExtent,
                   copy.m_threadElemExtent,
                   getWorkDiv<Grid, Threads>(acc),
                   getWorkDiv<Block, Elems>(acc),
                   getWorkDiv<Grid, Elems>(acc),
                   oncePerGrid(acc),
                   oncePerBlock(acc)};
        }
    };

    TEMPLATE_LIST_TEST_CASE("every thread knows where it stands", "[idx]", test::Accs<3>)
    {
        using V = Position::V;
        V const blocks{2, 3, 5};
        V const threads = isMultiThreadAcc<TestType> ? V{4, 2, 3} : V::ones();
        V const elements{3, 1, 2};
        V const grid = blocks * threads;
        test::Bench<TestType> bench;
        auto positions = bench.template zeros<Position>(static_cast<std::size_t>(grid.prod()));
        exec<TestType>(bench.queue, WorkDivMembers{blocks, threads, elements}, PositionKernel{}, positions.data());

        std::vector<Position> expected;
        for(int z = 0; z != grid.z(); ++z)
            for(int y = 0; y != grid.y(); ++y)
                for(int x = 0; x != grid.x(); ++x)
                {
                    V const thread{z % threads.z(), y % threads.y(), x % threads.x()};
                    expected.push_back(
                        {{z / threads.z(), y / threads.y(), x / threads.x()},
                         thread,
                         {3 * z, y, 2 * x},
                         blocks,
                         threads,
                         elements,
                         grid,
                         threads * elements,
                         grid * elements,
                         x + y + z == 0,
                         thread.sum() == 0});
                }
        CHECK(bench.download(positions) == expected);
    }

    struct alignas(256) Aligned
    {
        int value = 7; // a constructor, which must not stand in the way
    };

    struct SharedKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC static int* table(TAcc const& acc)
        {
            return declareSharedVar<int[2048], 2>(acc);
        }

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int dynamicCount, int* faults) const
        {
            auto const expect = [&](int fault, bool holds) { atomicAdd(acc, &faults[fault], holds ? 0 : 1); };
            auto const address = [](void const* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };

            auto& letter = declareSharedVar<char, 0>(acc);
            auto& aligned = declareSharedVar<Aligned, 0>(acc);
            auto& otherLetter = declareSharedVar<char, 1>(acc);
            int* const fixed = table(acc);
            int* const dynamic = getDynSharedMem<int>(acc);
            expect(0, address(&aligned) % 256 == 0 && address(getDynSharedMem<Aligned>(acc)) % 256 == 0);
            expect(1, address(getDynSharedMem<char>(acc)) == address(dynamic));
            for(int call = 0; call != 1000; ++call)
                expect(2, call % 100 != 0 || table(acc) == fixed);

            int const block = getIdx<Grid, Blocks>(acc)[0];
            if(oncePerBlock(acc))
            {
                letter = 'a';
                otherLetter = 'b';
                aligned.value = block;
            }
            for(int const i : independentGroupElements(acc, 2048))
                fixed[i] = block + i;
            for(int const i : independentGroupElements(acc, dynamicCount))
                dynamic[i] = block - i;
            syncBlockThreads(acc);

            expect(3, letter == 'a' && otherLetter == 'b' && aligned.value == block);
            for(int const i : independentGroupElements(acc, 2048))
                expect(4, fixed[2047 - i] == block + 2047 - i);
            for(int const i : independentGroupElements(acc, dynamicCount))
                expect(5, dynamic[dynamicCount - 1 - i] == block - (dynamicCount - 1 - i));
            if(oncePerBlock(acc))
                atomicAdd(acc, &faults[6], 1);
        }
    };
}

template<typename TAcc>
struct alpaka::trait::BlockSharedMemDynSizeBytes<blockTest::SharedKernel, TAcc>
{
    template<typename TVec>
    static int getBlockSharedMemDynSizeBytes(blockTest::SharedKernel const&, TVec const&, TVec const&, int count, int*)
    {
        return count * static_cast<int>(sizeof(int));
    }
};

namespace blockTest
{
    TEMPLATE_LIST_TEST_CASE("shared variables are aligned, distinct, and the block's own", "[shared]", test::AllAccs<1>)
    {
        test::Bench<TestType> bench;
        for(int const threads : {2, 64})
        {
            auto faults = bench.template zeros<int>(7);
            test::WorkDiv<TestType> const workDiv{9, test::threadsOr1<TestType>(threads), 2};
            exec<TestType>(bench.queue, workDiv, SharedKernel{}, 1001, faults.data());
            CHECK(bench.download(faults) == std::vector{0, 0, 0, 0, 0, 0, 9});
        }
    }

    TEMPLATE_LIST_TEST_CASE("shared memory fits or the launch throws", "[shared][provokes-error]", test::AllAccs<1>)
    {
        test::Bench<TestType> bench;
        auto faults = bench.template zeros<int>(7);
        auto const capacity
            = static_cast<int>(getAccDevProps<TestType>(bench.device).m_sharedMemSizeBytes / sizeof(int));
        auto const launch = [&](int count)
        { exec<TestType>(bench.queue, test::WorkDiv<TestType>{2, 1, 1}, SharedKernel{}, count, faults.data()); };

        CHECK(capacity >= (test::isGpu<TestType> ? 48 : 64) * 256);
        CHECK_THROWS_WITH(launch(capacity + 1), ContainsSubstring("bytes of dynamic shared memory exceed the limit"));
        CHECK_THROWS_WITH(launch(-1), ContainsSubstring("gave -4 bytes"));
        if constexpr(test::isGpu<TestType>)
            CHECK_THROWS_WITH(launch(capacity - 1024), ContainsSubstring("of static shared memory exceed"));
        launch(test::isGpu<TestType> ? capacity - 2048 - 256 : capacity);
        CHECK(bench.download(faults) == std::vector{0, 0, 0, 0, 0, 0, 2});
    }

    //! Even blocks rotate their values, with a barrier on either side of each step. Odd blocks reach no barrier.
    struct RotateKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int steps, int* values) const
        {
            auto& ring = declareSharedVar<int[1024], 0>(acc);
            auto const extent = getWorkDiv<Block, Threads>(acc);
            int const size = extent.prod();
            int const thread = mapIdx<1>(getIdx<Block, Threads>(acc), extent)[0];
            int const block = getIdx<Grid, Blocks>(acc).x();
            int value = thread;
            for(int step = 0; block % 2 == 0 && step != steps; ++step)
            {
                ring[thread] = value;
                syncBlockThreads(acc);
                value = ring[(thread + 1) % size];
                syncBlockThreads(acc);
            }
            values[block * size + thread] = value;
        }
    };

    TEMPLATE_LIST_TEST_CASE("a barrier holds back every thread of its block", "[barrier]", test::AllAccs<2>)
    {
        test::Bench<TestType> bench;
        for(auto const wanted : {Vec{1, 1}, Vec{2, 1}, Vec{3, 11}, Vec{32, 32}})
        {
            auto const threads = isMultiThreadAcc<TestType> ? wanted : Vec{1, 1};
            int const size = threads.prod();
            std::vector<int> expected;
            for(int i = 0; i != 5 * size; ++i)
                expected.push_back((i + (i / size % 2 == 0 ? 7 : 0)) % size);
            auto values = bench.template zeros<int>(expected.size());
            exec<TestType>(
                bench.queue, WorkDivMembers{Vec{1, 5}, threads, Vec{1, 1}}, RotateKernel{}, 7, values.data());
            CHECK(bench.download(values) == expected);
        }
    }

    struct VoteKernel
    {
        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, int* results) const
        {
            int const thread = getIdx<Block, Threads>(acc)[0];
            results += 6 * getIdx<Grid, Threads>(acc)[0];
            results[0] = syncBlockThreadsPredicate<BlockCount>(acc, thread % 3 == 0 ? -5 : 0);
            results[1] = syncBlockThreadsPredicate<BlockCount>(acc, 1);
            results[2] = syncBlockThreadsPredicate<BlockAnd>(acc, 2) != 0;
            results[3] = syncBlockThreadsPredicate<BlockAnd>(acc, thread) != 0;
            results[4] = syncBlockThreadsPredicate<BlockOr>(acc, thread == 0) != 0;
            results[5] = syncBlockThreadsPredicate<BlockOr>(acc, 0) != 0;
        }
    };

    TEMPLATE_LIST_TEST_CASE("a barrier with a vote gives all threads one result", "[barrier]", test::AllAccs<1>)
    {
        test::Bench<TestType> bench;
        for(int const wanted : {2, 70})
        {
            int const threads = test::threadsOr1<TestType>(wanted);
            std::vector<int> expected;
            for(int i = 0; i != 3 * threads; ++i)
                expected.insert(expected.end(), {(threads + 2) / 3, threads, 1, 0, 1, 0});
            auto results = bench.template zeros<int>(expected.size());
            exec<TestType>(bench.queue, test::WorkDiv<TestType>{3, threads, 1}, VoteKernel{}, results.data());
            CHECK(bench.download(results) == expected);
        }
    }
}
