// SPDX-License-Identifier: MPL-2.0

//! \file
//! This file is compiled with the pass and without. FIRST_SEED and SEEDS choose other kernels.

#include "RandomRuns.hpp"

#include "RandomKernel.hpp"

#include <alpaka/parallel.hpp>

#include <tuple>
#include <type_traits>
#include <utility>

#ifndef FIRST_SEED
#    define FIRST_SEED 0
#    define SEEDS 18
#endif

namespace test::random
{
    namespace
    {
        using Build = std::conditional_t<ALPAKA_DETAIL_HAS_LOOPS, WithPass, WithoutPass>;
        using Tags = std::tuple<alpaka::TagCpuThreads, alpaka::TagCpuSimt, alpaka::TagCpuSimt64>;

        //! They have the widths for which the pass makes a version, and others. All but the last are whole warps.
        template<int TRank>
        auto blockShapes()
        {
            using alpaka::Vec;
            if constexpr(TRank == 1)
                return std::vector{Vec{256}, Vec{64}, Vec{1024}, Vec{37}};
            else if constexpr(TRank == 2)
                return std::vector{Vec{8, 16}, Vec{4, 32}, Vec{16, 12}, Vec{3, 16}};
            else
                return std::vector{Vec{2, 2, 16}, Vec{3, 2, 32}, Vec{4, 4, 4}, Vec{3, 1, 5}};
        }

        template<Seed TSeed>
        void runKernel(std::vector<Run>& runs)
        {
            alpaka::Executor<std::tuple_element_t<TSeed % 3, Tags>> const ex;
            constexpr int ranks[] = {1, 2, 1, 1, 3};
            for(auto const threads : blockShapes<ranks[TSeed % 5]>())
                for(Word const input : {1U, 77U, 2'000'003U})
                {
                    auto const blocks = threads.all(2);
                    auto const name = "seed " + std::to_string(TSeed) + ", " + std::to_string(threads.prod())
                                    + " threads, input " + std::to_string(input);
                    auto& [_, digests, asLoops] = runs.emplace_back(Run{name, {}, false});
                    digests.resize(static_cast<std::size_t>((blocks * threads).prod()));
                    alpaka::SharedBytes const dynamic{static_cast<std::size_t>(threads.prod()) * sizeof(Word)};
                    alpaka::launch(ex, blocks, threads, dynamic, Kernel<TSeed, Build>{}, digests, &asLoops, input);
                }
        }
    }

    template<>
    std::vector<Run> runKernels<Build>()
    {
        std::vector<Run> runs;
        [&]<Seed... TSeeds>(std::integer_sequence<Seed, TSeeds...>)
        { (runKernel<FIRST_SEED + TSeeds>(runs), ...); }(std::make_integer_sequence<Seed, SEEDS>{});
        return runs;
    }
}
