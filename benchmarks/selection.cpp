// SPDX-License-Identifier: MPL-2.0

//! \file
//! Selection, search and segments beside the standard library or a plain loop, which use one core. Ours run on one core
//! and on all. Each result must be the peer's, bit for bit.

#include "Selection.hpp"

#include "Harness.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <string>

namespace
{
    using namespace bench;

    constexpr std::size_t size = 1 << 24;

    class SelectionBenchmarks
    {
    public:
        explicit SelectionBenchmarks(Harness& harness) : m_harness(harness)
        {
        }

        void run()
        {
            m_harness.begin(alpaka::getName(m_all.device()));
            search("random", Pattern::Random);
            search("ascending", Pattern::Ascending);
            for(auto const& lengths : {segmentLengths[0], segmentLengths[3], segmentLengths[6]})
                segmentedReduce(lengths);
            for(auto const& lengths : runLengths)
                runs(lengths);
            for(int const percent : {1, 50})
                select(percent);
            move();
        }

    private:
        template<typename TPeer, typename TOurs, typename... TOutputs>
        void beside(std::string const& name, TPeer const& peer, TOurs const& ours, TOutputs&... outputs)
        {
            if(!m_harness.wants(name))
                return;
            auto const on = [&](char const* cores, auto const& ex)
            { return repeating(cores, [&] { ours(ex); }, [&] { alpaka::wait(ex); }); };
            Case work{name};
            auto const reference = repeating("one core", peer);
            expectSameAs(work, reference, m_all, outputs...);
            m_harness.compare(work, {reference, on("alpaka, one core", m_one), on("alpaka, all cores", m_all)});
        }

        void search(std::string const& input, Pattern pattern)
        {
            auto const in = generated<float>(m_all, size, pattern);
            auto const* const first = in.data();
            auto index = alpaka::alloc<std::size_t>(m_all, 1);
            beside(
                "argMax, " + input,
                [&] { index[0] = static_cast<std::size_t>(std::max_element(first, first + size) - first); },
                [&](auto const& ex) { index[0] = alpaka::argMax(ex, in).index; },
                index);
            for(std::size_t const k : {std::size_t{100}, size / 100})
            {
                if(pattern == Pattern::Ascending && k != 100)
                    continue;
                auto best = alpaka::alloc<float>(m_all, k);
                beside(
                    "topK, " + std::to_string(k) + " of " + input,
                    [&] { std::partial_sort_copy(first, first + size, best.data(), best.data() + k, std::greater{}); },
                    [&](auto const& ex) { alpaka::topK(ex, best, in); },
                    best);
            }

            auto const sorted = generated<float>(m_all, 1 << 20, Pattern::Ascending);
            auto const queries = alpaka::span(in).slice(0, size / 16);
            auto bounds = alpaka::alloc<int>(m_all, queries.size());
            auto const boundOf = [&](float query)
            {
                return static_cast<int>(
                    std::lower_bound(sorted.data(), sorted.data() + sorted.size(), query) - sorted.data());
            };
            beside(
                "lowerBound, " + input,
                [&] { std::ranges::transform(queries, bounds.data(), boundOf); },
                [&](auto const& ex) { alpaka::lowerBound(ex, bounds, sorted, queries); },
                bounds);
        }

        void segmentedReduce(Lengths const& lengths)
        {
            auto const in = generated<float>(m_all, size, Pattern::Signs);
            auto const offsets = lengths.offsets(size);
            auto out = alpaka::alloc<float>(m_all, offsets.size() - 1);
            auto const loop = [&]
            {
                for(std::size_t segment = 0; segment != out.size(); ++segment)
                    out[segment] = std::reduce(in.data() + offsets[segment], in.data() + offsets[segment + 1]);
            };
            beside(
                std::string{"segmentedReduce, "} + lengths.name,
                loop,
                [&](auto const& ex) { alpaka::segmentedReduce(ex, out, in, offsets, 0); },
                out);
        }

        void runs(Lengths const& lengths)
        {
            auto const keys = keysInRuns<int>(m_all, size, lengths);
            auto const values = generated<float>(m_all, size, Pattern::Signs);
            auto outKeys = alpaka::alloc<int>(m_all, size);
            auto out = alpaka::alloc<float>(m_all, size);
            auto const loop = [&]
            {
                for(std::size_t i = 0, run = 0; i != size; ++run)
                {
                    int const key = keys[i];
                    float sum = values[i];
                    for(++i; i != size && keys[i] == key; ++i)
                        sum += values[i];
                    outKeys[run] = key;
                    out[run] = sum;
                }
            };
            beside(
                std::string{"reduceByKey, "} + lengths.name,
                loop,
                [&](auto const& ex) { alpaka::reduceByKey(ex, outKeys, out, keys, values); },
                outKeys,
                out);
            beside(
                std::string{"unique, "} + lengths.name,
                [&] { std::unique_copy(keys.data(), keys.data() + size, outKeys.data()); },
                [&](auto const& ex) { alpaka::unique(ex, outKeys, keys); },
                outKeys);
        }

        void select(int percent)
        {
            auto const input = std::to_string(percent) + "%";
            Percent const passes{percent};
            auto const in = generated<int>(m_all, size, Pattern::Random);
            auto passing = alpaka::alloc<int>(m_all, size);
            auto failing = alpaka::alloc<int>(m_all, size);
            beside(
                "partition, " + input,
                [&] { std::partition_copy(in.data(), in.data() + size, passing.data(), failing.data(), passes); },
                [&](auto const& ex) { alpaka::partition(ex, passing, failing, in, passes); },
                passing,
                failing);
            auto const loop = [&]
            {
                int* next = passing.data();
                for(std::size_t i = 0; i != size; ++i)
                    if(passes(in[i]))
                        *next++ = static_cast<int>(i);
            };
            beside(
                "selectIndices, " + input,
                loop,
                [&](auto const& ex) { alpaka::selectIndices(ex, passing, in, passes); },
                passing);
        }

        void move()
        {
            auto const in = generated<int>(m_all, size, Pattern::Random);
            auto const indices = generated<std::size_t>(m_all, size, Pattern::Permutation, size);
            auto out = alpaka::alloc<int>(m_all, size);
            auto const gatherLoop = [&]
            {
                for(std::size_t i = 0; i != size; ++i)
                    out[i] = in[indices[i]];
            };
            auto const scatterLoop = [&]
            {
                for(std::size_t i = 0; i != size; ++i)
                    out[indices[i]] = in[i];
            };
            beside("gather, random", gatherLoop, [&](auto const& ex) { alpaka::gather(ex, out, in, indices); }, out);
            beside("scatter, random", scatterLoop, [&](auto const& ex) { alpaka::scatter(ex, out, in, indices); }, out);
        }

        Harness& m_harness;
        alpaka::Executor<alpaka::TagCpuSerial> m_one;
        alpaka::Executor<alpaka::TagCpuThreads> m_all;
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv, std::chrono::milliseconds{2}};
            SelectionBenchmarks{harness}.run();
            harness.finish();
        });
}
