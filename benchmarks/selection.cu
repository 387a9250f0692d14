// SPDX-License-Identifier: MPL-2.0

//! \file
//! Selection, search and segments beside CUB, or beside Thrust where CUB lacks the algorithm. CUB gets its scratch
//! memory for free, and 32-bit counts; ours allocate theirs. Each result must be the peer's, bit for bit.

#include "Harness.hpp"
#include "Selection.hpp"

#include <alpaka/parallel.hpp>

#include <thrust/binary_search.h>
#include <thrust/gather.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scatter.h>
#include <thrust/system/cuda/execution_policy.h>

#include <cstddef>
#include <cstdint>
#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_select.cuh>
#include <string>

namespace
{
    using namespace bench;
    using TApi = alpaka::ApiCudaRt;
    using Executor = alpaka::Executor<alpaka::TagGpuCudaRt>;

    template<typename T>
    struct StoreIndexedValue
    {
        ALPAKA_FN_ACC void operator()(alpaka::IndexedValue<T> const& found) const
        {
            *index = static_cast<std::int64_t>(found.index);
            *value = found.value;
        }

        std::int64_t* index;
        T* value;
    };

    //! The cases on 2^power elements of 4 bytes, or half as many of 8.
    template<typename TInteger, typename TReal>
    class SelectionBenchmarks
    {
    public:
        SelectionBenchmarks(Harness& harness, int power)
            : m_harness(harness)
            , m_power(sizeof(TInteger) == 4 ? power : power - 1)
        {
        }

        void run()
        {
            argMax("random", Pattern::Random);
            argMax("ascending", Pattern::Ascending);
            for(auto const& lengths : segmentLengths)
                segmentedReduce(lengths);
            for(auto const& lengths : runLengths)
                reduceByKey(lengths);
            for(auto const& lengths : runLengths)
                unique(lengths);
            for(int const percent : {1, 50, 99})
                select(percent);
            topK("100 of random", 100, 1 << 24);
            topK("100 of 16 values", 100, 16);
            topK("1% of random", m_size / 100, 1 << 24);
            for(auto const pattern : {Pattern::Permutation, Pattern::Ascending})
                move(pattern);
            lowerBound("random in 2^12", Pattern::Random, 1 << 12);
            lowerBound("random in 2^22", Pattern::Random, 1 << 22);
            lowerBound("ascending in 2^22", Pattern::Ascending, 1 << 22);
        }

    private:
        [[nodiscard]] std::string nameOf(std::string const& algorithm, std::string const& input) const
        {
            return algorithm + ", " + input + ", 2^" + std::to_string(m_power) + " x "
                 + std::to_string(sizeof(TInteger));
        }

        template<typename TPeer, typename TOurs, typename... TOutputs>
        void beside(
            char const* peerName,
            std::string const& name,
            TPeer const& peer,
            TOurs const& ours,
            TOutputs&... outputs)
        {
            if(!m_harness.wants(name))
                return;
            auto const wait = [this] { alpaka::wait(m_ex); };
            Case work{name, m_power > 25 ? 4 : m_power > 21 ? 20 : 50};
            auto const reference = repeating(peerName, peer, wait);
            expectSameAs(work, reference, m_ex, outputs...);
            m_harness.compare(work, {reference, repeating("alpaka", ours, wait)});
        }

        //! `cub(scratch, bytes)` follows CUB's convention.
        template<typename TCub, typename TOurs, typename... TOutputs>
        void besideCub(std::string const& name, TCub const& cub, TOurs const& ours, TOutputs&... outputs)
        {
            std::size_t bytes = 0;
            ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cub(nullptr, bytes));
            auto scratch = alpaka::alloc<char>(m_ex, bytes);
            beside("CUB", name, [&] { cub(scratch.data(), bytes); }, ours, outputs...);
        }

        void argMax(char const* input, Pattern pattern)
        {
            auto in = generated<TReal>(m_ex, m_size, pattern);
            auto index = alpaka::alloc<std::int64_t>(m_ex, 1);
            auto value = alpaka::alloc<TReal>(m_ex, 1);
            besideCub(
                nameOf("argMax", input),
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceReduce::ArgMax(
                        scratch, bytes, in.data(), value.data(), index.data(), m_count, m_stream);
                },
                [&] { alpaka::argMaxInto(m_ex, StoreIndexedValue<TReal>{index.data(), value.data()}, in); },
                index,
                value);
        }

        void segmentedReduce(Lengths const& lengths)
        {
            auto const name = nameOf("segmentedReduce", lengths.name);
            if(!m_harness.wants(name))
                return;
            auto in = generated<TReal>(m_ex, m_size, Pattern::Signs);
            auto offsets = alpaka::upload(m_ex, lengths.offsets(m_size));
            auto out = alpaka::alloc<TReal>(m_ex, offsets.size() - 1);
            besideCub(
                name,
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceSegmentedReduce::Sum(
                        scratch,
                        bytes,
                        in.data(),
                        out.data(),
                        static_cast<int>(out.size()),
                        offsets.data(),
                        offsets.data() + 1,
                        m_stream);
                },
                [&] { alpaka::segmentedReduce(m_ex, out, in, offsets, 0); },
                out);
        }

        void reduceByKey(Lengths const& lengths)
        {
            auto const name = nameOf("reduceByKey", lengths.name);
            if(!m_harness.wants(name))
                return;
            auto keys = keysInRuns<TInteger>(m_ex, m_size, lengths);
            auto values = generated<TReal>(m_ex, m_size, Pattern::Signs);
            auto outKeys = alpaka::alloc<TInteger>(m_ex, m_size);
            auto out = alpaka::alloc<TReal>(m_ex, m_size);
            besideCub(
                name,
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceReduce::ReduceByKey(
                        scratch,
                        bytes,
                        keys.data(),
                        outKeys.data(),
                        values.data(),
                        out.data(),
                        m_found.data(),
                        cuda::std::plus<>{},
                        m_count,
                        m_stream);
                },
                [&] { alpaka::reduceByKeyInto(m_ex, outKeys, out, m_found, keys, values); },
                outKeys,
                out,
                m_found);
        }

        void unique(Lengths const& lengths)
        {
            auto const name = nameOf("unique", lengths.name);
            if(!m_harness.wants(name))
                return;
            auto in = keysInRuns<TInteger>(m_ex, m_size, lengths);
            auto out = alpaka::alloc<TInteger>(m_ex, m_size);
            besideCub(
                name,
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceSelect::Unique(
                        scratch, bytes, in.data(), out.data(), m_found.data(), m_count, m_stream);
                },
                [&] { alpaka::uniqueInto(m_ex, out, m_found, in); },
                out,
                m_found);
        }

        void select(int percent)
        {
            auto const input = std::to_string(percent) + "%";
            Percent const passes{percent};
            auto in = generated<TInteger>(m_ex, m_size, Pattern::Random);
            auto out = alpaka::alloc<TInteger>(m_ex, m_size);
            besideCub(
                nameOf("copyIf", input),
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceSelect::If(
                        scratch, bytes, in.data(), out.data(), m_found.data(), m_count, passes, m_stream);
                },
                [&] { alpaka::copyIf(m_ex, out, m_found, in, passes); },
                out,
                m_found);
            besideCub(
                nameOf("partition", input),
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DevicePartition::If(
                        scratch, bytes, in.data(), out.data(), m_found.data(), m_count, passes, m_stream);
                },
                [&] { alpaka::partitionInto(m_ex, out, m_found, in, passes); },
                out,
                m_found);
            besideCub(
                nameOf("selectIndices", input),
                [&](void* scratch, std::size_t& bytes)
                {
                    thrust::counting_iterator<TInteger> const indices{0};
                    return cub::DeviceSelect::FlaggedIf(
                        scratch, bytes, indices, in.data(), out.data(), m_found.data(), m_count, passes, m_stream);
                },
                [&] { alpaka::selectIndicesInto(m_ex, out, m_found, in, passes); },
                out,
                m_found);
        }

        //! CUB has no selection of this kind, so it sorts everything.
        void topK(char const* input, std::size_t k, std::uint64_t range)
        {
            auto in = generated<TReal>(m_ex, m_size, Pattern::Random, range);
            auto all = generated<int>(m_ex, m_size, Pattern::Ascending, m_size);
            auto values = alpaka::alloc<TReal>(m_ex, m_size);
            auto indices = alpaka::alloc<int>(m_ex, m_size);
            auto best = alpaka::span(values).slice(0, k);
            auto bestIndices = alpaka::span(indices).slice(0, k);
            besideCub(
                nameOf("topK", input),
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceRadixSort::SortPairsDescending(
                        scratch,
                        bytes,
                        in.data(),
                        values.data(),
                        all.data(),
                        indices.data(),
                        m_count,
                        0,
                        8 * sizeof(TReal),
                        m_stream);
                },
                [&] { alpaka::topK(m_ex, best, bestIndices, in); },
                best,
                bestIndices);
        }

        void move(Pattern pattern)
        {
            auto const* const input = pattern == Pattern::Ascending ? "ascending" : "random";
            auto in = generated<TInteger>(m_ex, m_size, Pattern::Random);
            auto indices = generated<int>(m_ex, m_size, pattern, m_size);
            auto out = alpaka::alloc<TInteger>(m_ex, m_size);
            beside(
                "Thrust",
                nameOf("gather", input),
                [&] { thrust::gather(policy(), indices.data(), indices.data() + m_count, in.data(), out.data()); },
                [&] { alpaka::gather(m_ex, out, in, indices); },
                out);
            beside(
                "Thrust",
                nameOf("scatter", input),
                [&] { thrust::scatter(policy(), in.data(), in.data() + m_count, indices.data(), out.data()); },
                [&] { alpaka::scatter(m_ex, out, in, indices); },
                out);
        }

        void lowerBound(char const* input, Pattern pattern, std::size_t size)
        {
            auto sorted = generated<TInteger>(m_ex, size, Pattern::Ascending);
            auto queries = generated<TInteger>(m_ex, m_size, pattern);
            auto out = alpaka::alloc<int>(m_ex, m_size);
            beside(
                "Thrust",
                nameOf("lowerBound", input),
                [&]
                {
                    thrust::lower_bound(
                        policy(),
                        sorted.data(),
                        sorted.data() + size,
                        queries.data(),
                        queries.data() + m_count,
                        out.data());
                },
                [&] { alpaka::lowerBound(m_ex, out, sorted, queries); },
                out);
        }

        [[nodiscard]] auto policy() const
        {
            return thrust::cuda::par_nosync.on(m_stream);
        }

        Harness& m_harness;
        int m_power;
        int m_count = 1 << m_power;
        std::size_t m_size = std::size_t{1} << m_power;
        Executor m_ex;
        cudaStream_t m_stream = alpaka::getNativeHandle(m_ex.queue());
        decltype(alpaka::alloc<std::size_t>(m_ex, 1)) m_found = alpaka::alloc<std::size_t>(m_ex, 1);
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            harness.begin(alpaka::getName(Executor{}.device()));
            for(int const power : {28, 24, 20})
            {
                SelectionBenchmarks<int, float>{harness, power}.run();
                SelectionBenchmarks<std::int64_t, double>{harness, power}.run();
            }
            harness.finish();
        });
}
