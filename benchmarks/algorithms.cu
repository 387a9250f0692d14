// SPDX-License-Identifier: MPL-2.0

//! \file
//! The algorithms beside CUB and hand-written CUDA. CUB gets its scratch memory for free; ours allocate theirs.

#include "BesideCub.hpp"
#include "Harness.hpp"
#include "Sequences.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace
{
    using namespace bench;

    constexpr unsigned blockSize = 256;
    constexpr std::size_t elementsPerTiming = std::size_t{1} << 31;

    __global__ void triadPlain(float* __restrict__ out, float const* __restrict__ x, float const* __restrict__ y)
    {
        unsigned const i = blockIdx.x * blockDim.x + threadIdx.x;
        out[i] = Triad3{}(x[i], y[i]);
    }

    __global__ void triadWide(float4* __restrict__ out, float4 const* __restrict__ x, float4 const* __restrict__ y)
    {
        unsigned const i = blockIdx.x * blockDim.x + threadIdx.x;
        float4 const a = x[i];
        float4 const b = y[i];
        out[i] = {Triad3{}(a.x, b.x), Triad3{}(a.y, b.y), Triad3{}(a.z, b.z), Triad3{}(a.w, b.w)};
    }

    class AlgorithmBenchmarks : BesideCub
    {
    public:
        explicit AlgorithmBenchmarks(Harness& harness) : BesideCub(harness)
        {
        }

        void run()
        {
            m_harness.begin(alpaka::getName(m_ex.device()));
            auto const sweep = [this](std::string const& name, auto measure)
            { forEachSize(m_harness, name, elementsPerTiming, *this, measure); };
            sweep("triad, float", &AlgorithmBenchmarks::triad);
            sweep("sum, float", &AlgorithmBenchmarks::sum);
            sweep("exclusive scan, int", &AlgorithmBenchmarks::scan);
            sweep("copyIf, half of int", &AlgorithmBenchmarks::copyIf);
            sweep("histogram, 256 bins, float", &AlgorithmBenchmarks::histogram<float>);
            sweep("histogram, 256 bins, byte", &AlgorithmBenchmarks::histogram<std::uint8_t>);
        }

    private:
        void triad(Case work, std::size_t n)
        {
            auto expected = randomNumbers<float>(n, 1000);
            auto const hostY = randomNumbers<float>(n, 1000, 2);
            auto x = alpaka::upload(m_ex, expected);
            auto y = alpaka::upload(m_ex, hostY);
            auto out = alpaka::alloc<float>(m_ex, n);
            std::transform(expected.begin(), expected.end(), hostY.begin(), expected.begin(), Triad3{});
            expect(work, out, expected);

            auto const blocks = static_cast<unsigned>(n / blockSize);
            auto const wide = [](auto& buffer) { return reinterpret_cast<float4*>(buffer.data()); };
            m_harness.compare(
                work,
                {queued(
                     "CUDA, 16-byte accesses",
                     [&] { triadWide<<<blocks / 4, blockSize, 0, m_stream>>>(wide(out), wide(x), wide(y)); }),
                 queued(
                     "CUDA, plain",
                     [&] { triadPlain<<<blocks, blockSize, 0, m_stream>>>(out.data(), x.data(), y.data()); }),
                 queued("alpaka", [&] { alpaka::transform(m_ex, out, Triad3{}, x, y); })});
        }

        void sum(Case work, std::size_t n)
        {
            auto const values = randomNumbers<float>(n, 1000);
            double const exact = std::accumulate(values.begin(), values.end(), 0.0);
            auto in = alpaka::upload(m_ex, values);
            auto out = alpaka::alloc<float>(m_ex, 1);
            work.reset = [&] { alpaka::memset(m_ex, out, 0); };
            work.isCorrect = [&] { return std::abs(alpaka::download(m_ex, out)[0] / exact - 1) < 1e-5; };
            auto const cubSum = [&](void* scratch, std::size_t& bytes)
            { return cub::DeviceReduce::Sum(scratch, bytes, in.data(), out.data(), static_cast<int>(n), m_stream); };
            besideCub(work, cubSum, [&] { alpaka::reduceInto(m_ex, out, in, 0); });

            auto result = alpaka::allocPinned<float>(m_ex, 1);
            work.name += ", returned";
            work.reset = [&] { result[0] = 0; };
            work.isCorrect = [&] { return std::abs(result[0] / exact - 1) < 1e-5; };
            // Its kernel writes to pinned memory directly, as ours does.
            auto const cubSumToHost = [&](void* scratch, std::size_t& bytes)
            {
                cub::DeviceReduce::Sum(scratch, bytes, in.data(), result.data(), static_cast<int>(n), m_stream);
                return cudaStreamSynchronize(m_stream);
            };
            besideCub(work, cubSumToHost, [&] { result[0] = alpaka::reduce(m_ex, in, 0.F); });
        }

        void scan(Case work, std::size_t n)
        {
            auto expected = randomNumbers<int>(n, 8);
            auto in = alpaka::upload(m_ex, expected);
            auto out = alpaka::alloc<int>(m_ex, n);
            int total = 0;
            for(int& value : expected)
                value = std::exchange(total, total + value);
            expect(work, out, expected);
            besideCub(
                work,
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceScan::ExclusiveSum(
                        scratch, bytes, in.data(), out.data(), static_cast<int>(n), m_stream);
                },
                [&] { alpaka::exclusiveScan(m_ex, out, in, 0); });
        }

        void copyIf(Case work, std::size_t n)
        {
            auto expected = randomNumbers<int>(n, 1U << 30);
            auto in = alpaka::upload(m_ex, expected);
            auto out = alpaka::alloc<int>(m_ex, n);
            auto count = alpaka::alloc<std::size_t>(m_ex, 1);
            std::erase_if(expected, [](int value) { return !IsOdd{}(value); });
            expect(work, out, expected);
            besideCub(
                work,
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceSelect::If(
                        scratch, bytes, in.data(), out.data(), count.data(), static_cast<int>(n), IsOdd{}, m_stream);
                },
                [&] { alpaka::copyIf(m_ex, out, count, in, IsOdd{}); });
        }

        template<typename T>
        void histogram(Case work, std::size_t n)
        {
            using Level = decltype(+T{});
            auto const values = randomNumbers<T>(n, 256);
            std::vector<unsigned> expected(256);
            for(T const value : values)
                ++expected[static_cast<std::size_t>(value)];
            auto in = alpaka::upload(m_ex, values);
            auto bins = alpaka::alloc<unsigned>(m_ex, 256);
            expect(work, bins, expected);
            besideCub(
                work,
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceHistogram::HistogramEven(
                        scratch,
                        bytes,
                        in.data(),
                        bins.data(),
                        257,
                        Level{0},
                        Level{256},
                        static_cast<int>(n),
                        m_stream);
                },
                [&] { alpaka::histogram(m_ex, bins, in, Truncate{}); });
        }
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            AlgorithmBenchmarks{harness}.run();
            harness.finish();
        });
}
