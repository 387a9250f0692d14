// SPDX-License-Identifier: MPL-2.0

//! \file
//! Sorting on the CPU beside the standard library's parallel algorithms.

#include "Harness.hpp"
#include "Sorting.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#ifdef ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED
#    include <execution>
#    define PARALLEL_POLICY std::execution::par,
#else
#    define PARALLEL_POLICY
#endif

namespace
{
    using namespace bench;

    template<typename T, typename TLess>
    void compareSorts(Harness& harness, std::string const& what, int exponent, TLess less)
    {
        if(!harness.wants(caseName(what, exponent)))
            return;
        // Repeats take turns through different inputs, or the branch predictor would learn a short one by heart.
        std::size_t const count = std::size_t{1} << exponent;
        std::size_t const inputCount = std::max<std::size_t>((1U << 18) / count, 1);
        std::vector<T> inputs(inputCount * count);
        for(std::size_t i = 0; i != inputs.size(); ++i)
            RandomKey{}(i, alpaka::span(inputs));
        std::vector<T> keys(inputs.size());
        std::size_t turn = 0;
        auto const prepare = [&]
        {
            keys = inputs;
            turn = 0;
        };
        auto const next = [&] { return alpaka::span(keys).slice(turn++ * count, count); };

        std::vector<T> expected; // from the first contender
        auto const isCorrect = [&]
        {
            if(expected.empty())
                expected = keys;
            return keys == expected;
        };
        auto const ours = [&](char const* name, auto ex)
        { return repeating(name, [&, ex] { alpaka::sort(ex, next(), less), alpaka::wait(ex); }); };
        auto const stableSort
            = [&, less](alpaka::Span<T> s) { std::stable_sort(PARALLEL_POLICY s.begin(), s.end(), less); };
        auto const anySort = [&, less](alpaka::Span<T> s) { std::sort(PARALLEL_POLICY s.begin(), s.end(), less); };
        compareOnFreshInput(
            harness,
            caseName(what, exponent),
            static_cast<int>(inputCount),
            prepare,
            isCorrect,
            {repeating("std::stable_sort", [&] { stableSort(next()); }),
             repeating("std::sort", [&] { anySort(next()); }),
             ours("Omp2Blocks", alpaka::Executor<alpaka::TagCpuOmp2Blocks>{}),
             ours("Threads", alpaka::Executor<alpaka::TagCpuThreads>{})});
    }
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv, std::chrono::milliseconds{20}};
#ifndef ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED
            std::puts("TBB is missing: the standard library's sorts run on one core, and are no fair peers");
#endif
            harness.begin(alpaka::getName(alpaka::Executor<>{}.device()));
            for(int const exponent : {10, 13, 16, 20, 24})
                compareSorts<std::uint32_t>(harness, "sort uint32", exponent, std::less<>{});
#ifdef ALPAKA_ACC_CPU_B_TBB_T_SEQ_ENABLED // on one core, the peers would take minutes
            compareSorts<std::uint32_t>(harness, "sort uint32", 28, std::less<>{});
#endif
            for(int const exponent : {10, 16, 24})
                compareSorts<double>(harness, "sort double", exponent, std::less<>{});
            for(int const exponent : {10, 16, 24})
                compareSorts<std::uint32_t>(harness, "sort uint32 by comparator", exponent, OpaqueLess{});
            harness.finish();
        });
}
