// SPDX-License-Identifier: MPL-2.0

//! \file
//! Sorting on the CPU beside the standard library's parallel sort, Boost.Sort's, and Highway's vqsort on one core.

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
#include <type_traits>
#include <utility>
#include <vector>

#if __has_include(<boost/sort/sort.hpp>)
#    include <boost/sort/sort.hpp>
#    define BENCH_WITH_BOOST_SORT
#endif
#ifdef BENCH_WITH_HIGHWAY
#    include <hwy/contrib/sort/vqsort.h>
#endif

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
        auto const peer = [&](char const* name, auto sort)
        {
            return repeating(
                name,
                [&, sort]
                {
                    auto const own = next();
                    sort(own.begin(), own.end());
                });
        };
        std::vector contenders{peer(
            "std::stable_sort", [less](T* first, T* last) { std::stable_sort(PARALLEL_POLICY first, last, less); })};
#ifdef BENCH_WITH_BOOST_SORT
        contenders.push_back(
            peer("Boost sample_sort", [less](T* first, T* last) { boost::sort::sample_sort(first, last, less); }));
        contenders.push_back(peer(
            "Boost block_indirect",
            [less](T* first, T* last) { boost::sort::block_indirect_sort(first, last, less); }));
#endif
#ifdef BENCH_WITH_HIGHWAY
        hwy::Sorter const vqsort;
        if constexpr(std::is_same_v<TLess, std::less<>>)
            contenders.push_back(
                peer("vqsort, one core", [&](T* first, T*) { vqsort(first, count, hwy::SortAscending{}); }));
#endif
        contenders.push_back(ours("Omp2Blocks", alpaka::Executor<alpaka::TagCpuOmp2Blocks>{}));
        contenders.push_back(ours("Threads", alpaka::Executor<alpaka::TagCpuThreads>{}));
        compareOnFreshInput(
            harness, caseName(what, exponent), static_cast<int>(inputCount), prepare, isCorrect, contenders);
    }

    //! What a bound on the keys gains.
    void compareBounds(Harness& harness, int bits, int exponent)
    {
        auto const name = caseName("sortByKey by a cell of " + std::to_string(bits) + " bits", exponent);
        if(!harness.wants(name))
            return;
        alpaka::Executor<> const ex;
        std::vector<int> cells(std::size_t{1} << exponent);
        std::vector<int> values(cells.size());
        auto const prepare = [&]
        {
            alpaka::forEach(ex, cells.size(), RandomKeyBelow{1U << bits}, cells);
            alpaka::forEach(ex, values.size(), RandomKey{}, values);
        };
        prepare();
        alpaka::sortByKey(ex, cells, values, OpaqueLess{});
        std::pair const expected{cells, values};
        compareOnFreshInput(
            harness,
            name,
            1,
            prepare,
            [&] { return cells == expected.first && values == expected.second; },
            {repeating("without the bound", [&] { alpaka::sortByKey(ex, cells, values); }),
             repeating("KeysBelow", [&] { alpaka::sortByKey(ex, cells, values, alpaka::KeysBelow{1 << bits}); })});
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
            for(int const exponent : {18, 24})
                for(int const bits : {8, 12, 16})
                    compareBounds(harness, bits, exponent);
            harness.finish();
        });
}
