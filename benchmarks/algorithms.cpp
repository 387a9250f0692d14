// SPDX-License-Identifier: MPL-2.0

//! \file
//! The algorithms on the CPU, beside OpenMP and the C++ parallel algorithms on TBB.

#include "Harness.hpp"
#include "Sequences.hpp"

#include <alpaka/parallel.hpp>

#include <omp.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#ifdef BENCH_WITH_TBB
#    include <execution>
#    define BENCH_POLICY std::execution::par_unseq,
#else
#    define BENCH_POLICY
#endif

namespace
{
    using namespace bench;

#ifdef BENCH_WITH_TBB
    constexpr bool hasTbb = true;
#else
    constexpr bool hasTbb = false;
#endif
    constexpr char const* standard = hasTbb ? "std, on TBB" : "std, on one core";
    constexpr std::size_t elementsPerTiming = std::size_t{1} << 26;

    class AlgorithmBenchmarks
    {
    public:
        explicit AlgorithmBenchmarks(Harness& harness) : m_harness(harness)
        {
        }

        void run()
        {
            if(!hasTbb)
                std::puts("Built without TBB, so the standard algorithms run on one core and are no fair peer.");
            m_harness.begin(
                alpaka::getName(m_omp.device()) + ", " + std::to_string(omp_get_max_threads()) + " threads");
            auto const sweep = [this](std::string const& name, auto measure)
            { forEachSize(m_harness, name, elementsPerTiming, *this, measure); };
            sweep("triad, float", &AlgorithmBenchmarks::triad);
            sweep("sum, double", &AlgorithmBenchmarks::sum);
            sweep("exclusive scan, int", &AlgorithmBenchmarks::scan);
            sweep("copyIf, half of int", &AlgorithmBenchmarks::copyIf);
            sweep("histogram, 256 bins, int", &AlgorithmBenchmarks::histogram);
        }

    private:
        //! `step(executor)` on both back ends.
        template<typename TStep>
        void beside(Contender const& peer, Case const& work, TStep const& step)
        {
            auto const on = [&](std::string const& name, auto const& executor)
            { return repeating(name, [&] { step(executor); }, [&] { alpaka::wait(executor); }); };
            m_harness.compare(work, {peer, on("Omp2Blocks", m_omp), on("Threads", m_pool)});
        }

        //! Lets `work` spoil `out`, and then expect it to begin with `expected`.
        template<typename T>
        static void expect(Case& work, std::vector<T>& out, std::vector<T> const& expected)
        {
            work.reset = [&out] { std::ranges::fill(out, T(-1)); };
            work.isCorrect = [&out, &expected] { return std::equal(expected.begin(), expected.end(), out.begin()); };
        }

        void triad(Case work, std::size_t n)
        {
            auto const x = randomNumbers<float>(n, 1000);
            auto const y = randomNumbers<float>(n, 1000, 2);
            std::vector<float> out(n);
            std::vector<float> expected(n);
            std::ranges::transform(x, y, expected.begin(), Triad3{});
            expect(work, out, expected);
            auto const twin = [n, to = out.data(), a = x.data(), b = y.data()]
            {
#pragma omp parallel for simd
                for(std::size_t i = 0; i < n; ++i)
                    to[i] = Triad3{}(a[i], b[i]);
            };
            beside(
                repeating("OpenMP", twin), work, [&](auto const& ex) { alpaka::transform(ex, out, Triad3{}, x, y); });
        }

        void sum(Case work, std::size_t n)
        {
            auto const in = randomNumbers<double>(n, 1000);
            std::vector<double> out(1);
            std::vector const expected{std::accumulate(in.begin(), in.end(), 0.0)};
            expect(work, out, expected);
            auto const twin = [n, &out, values = in.data()]
            {
                double total = 0;
#pragma omp parallel reduction(+ : total)
                {
                    constexpr std::size_t lanes = 16; // They hide the latency of an addition, and divide `n`.
                    double sums[lanes] = {};
#pragma omp for schedule(static) nowait
                    for(std::size_t first = 0; first < n; first += lanes)
#pragma omp simd
                        for(std::size_t lane = 0; lane < lanes; ++lane)
                            sums[lane] += values[first + lane];
                    for(double const sum : sums)
                        total += sum;
                }
                out[0] = total;
            };
            beside(repeating("OpenMP", twin), work, [&](auto const& ex) { alpaka::reduceInto(ex, out, in, 0); });
            work.name += ", returned";
            beside(repeating("OpenMP", twin), work, [&](auto const& ex) { out[0] = alpaka::reduce(ex, in, 0.0); });
        }

        void scan(Case work, std::size_t n)
        {
            auto const in = randomNumbers<int>(n, 8);
            std::vector<int> out(n);
            auto expected = in;
            int total = 0;
            for(int& value : expected)
                value = std::exchange(total, total + value);
            expect(work, out, expected);
            beside(
                repeating(standard, [&] { std::exclusive_scan(BENCH_POLICY in.begin(), in.end(), out.begin(), 0); }),
                work,
                [&](auto const& ex) { alpaka::exclusiveScan(ex, out, in, 0); });
        }

        void copyIf(Case work, std::size_t n)
        {
            auto const in = randomNumbers<int>(n, 1U << 30);
            std::vector<int> out(n);
            std::vector<std::size_t> count(1);
            auto expected = in;
            std::erase_if(expected, [](int value) { return !IsOdd{}(value); });
            expect(work, out, expected);
            beside(
                repeating(standard, [&] { std::copy_if(BENCH_POLICY in.begin(), in.end(), out.begin(), IsOdd{}); }),
                work,
                [&](auto const& ex) { alpaka::copyIf(ex, out, count, in, IsOdd{}); });
        }

        void histogram(Case work, std::size_t n)
        {
            auto const in = randomNumbers<int>(n, 256);
            std::vector<unsigned> bins(256);
            std::vector<unsigned> expected(256);
            for(int const value : in)
                ++expected[static_cast<std::size_t>(value)];
            expect(work, bins, expected);
            auto const twin = [n, &bins, values = in.data()]
            {
                unsigned counts[256] = {};
#pragma omp parallel for reduction(+ : counts)
                for(std::size_t i = 0; i < n; ++i)
                    if(values[i] >= 0 && values[i] < 256)
                        ++counts[values[i]];
                std::ranges::copy(counts, bins.begin());
            };
            beside(
                repeating("OpenMP", twin), work, [&](auto const& ex) { alpaka::histogram(ex, bins, in, Truncate{}); });
        }

        Harness& m_harness;
        alpaka::Executor<alpaka::TagCpuOmp2Blocks> m_omp;
        alpaka::Executor<alpaka::TagCpuThreads> m_pool;
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv, std::chrono::milliseconds{30}};
            AlgorithmBenchmarks{harness}.run();
            harness.finish();
        });
}
