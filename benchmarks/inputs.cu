// SPDX-License-Identifier: MPL-2.0

//! \file
//! The algorithms beside CUB on awkward inputs: other types, skewed values, and arrays that start off a 16-byte
//! boundary. Our result must equal CUB's.

#include "BesideCub.hpp"
#include "Harness.hpp"
#include "Sorting.hpp"

#include <alpaka/parallel.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>
#include <string>
#include <utility>

namespace
{
    using namespace bench;

    enum class Spread
    {
        Even,
        FewBins, //!< 95% of the elements lie in four bins.
        OneBin,
        PowerLaw,
        Window, //!< All lie in a sixty-fourth of the bins.
        Sorted
    };

    struct SpreadOverBins
    {
        template<typename T>
        ALPAKA_FN_ACC void operator()(std::size_t i, alpaka::Span<T> values) const
        {
            auto const bits = randomBits(i);
            auto const even = (bits >> 32) % bins;
            auto const bin = spread == Spread::FewBins && bits % 20 != 0 ? even % 4 * (bins / 5)
                           : spread == Spread::OneBin                    ? 7
                           : spread == Spread::PowerLaw                  ? even >> bits % 16
                           : spread == Spread::Window                    ? bins / 2 + even / 64
                           : spread == Spread::Sorted                    ? i * bins / values.size()
                                                                         : even;
            values[i] = static_cast<T>(bin);
        }

        Spread spread;
        std::uint64_t bins;
    };

    struct Itself
    {
        ALPAKA_FN_HOST_ACC int operator()(int value) const
        {
            return value;
        }
    };

    struct IsNonZero
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC bool operator()(T value) const
        {
            return value != 0;
        }
    };

    struct Successor
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC T operator()(T value) const
        {
            return static_cast<T>(value + 1);
        }
    };

    struct Differs
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC int operator()(T a, T b) const
        {
            return a != b ? 1 : 0;
        }
    };

    class InputBenchmarks : BesideCub
    {
    public:
        InputBenchmarks(Harness& harness, int exponent)
            : BesideCub(harness)
            , m_exponent(exponent)
            , m_count(1 << exponent)
        {
        }

        void run()
        {
            sequences<std::uint8_t>("byte");
            sequences<int>("int");
            sequences<double>("double");
            for(int const bins : {256, 8192, 65'536, 1 << 20})
            {
                histogram(bins, Spread::Even, "even");
                histogram(bins, Spread::Even, "even, offset 1", 1);
                histogram(bins, Spread::FewBins, "most in four");
                histogram(bins, Spread::OneBin, "all in one");
                histogram(bins, Spread::PowerLaw, "power law");
                histogram(bins, Spread::Window, "a window");
                histogram(bins, Spread::Sorted, "sorted");
            }
        }

    private:
        //! Both write to `out`. The first to be checked is CUB, whose result becomes the expected one.
        template<typename T, typename TCub, typename TOurs>
        void compare(std::string const& name, alpaka::Span<T> out, TCub const& cub, TOurs const& ours)
        {
            Case work{caseName(name, m_exponent), std::clamp((1 << 28) / m_count, 2, 100)};
            if(!m_harness.wants(work.name))
                return;
            auto expected = alpaka::alloc<T>(m_ex, out.size());
            bool hasExpected = false;
            work.reset = [&] { alpaka::memset(m_ex, out, 1); };
            work.isCorrect = [&]
            {
                if(!std::exchange(hasExpected, true))
                    alpaka::memcpy(m_ex, expected, out);
                return alpaka::transformReduce(m_ex, 0, alpaka::Maximum{}, Differs{}, out, expected) == 0;
            };
            besideCub(work, cub, ours);
        }

        template<typename T>
        void sequences(std::string const& type)
        {
            auto input = alpaka::alloc<T>(m_ex, m_count + 1);
            auto output = alpaka::alloc<T>(m_ex, m_count + 1);
            auto kept = alpaka::alloc<std::size_t>(m_ex, 1);
            alpaka::forEach(m_ex, input.size(), RandomKeyBelow{2}, input);
            for(int const offset : {0, 1})
            {
                auto const name = type + ", offset " + std::to_string(offset);
                auto const in = alpaka::span(input).slice(offset, m_count);
                auto const out = alpaka::span(output).slice(offset, m_count);
                compare(
                    "sum, " + name,
                    out.slice(0, 1),
                    [&](void* scratch, std::size_t& bytes)
                    { return cub::DeviceReduce::Sum(scratch, bytes, in.data(), out.data(), m_count, m_stream); },
                    [&] { alpaka::reduceInto(m_ex, out.slice(0, 1), in, 0); });
                compare(
                    "scan, " + name,
                    out,
                    [&](void* scratch, std::size_t& bytes)
                    { return cub::DeviceScan::ExclusiveSum(scratch, bytes, in.data(), out.data(), m_count, m_stream); },
                    [&] { alpaka::exclusiveScan(m_ex, out, in, 0); });
                compare(
                    "copyIf, " + name,
                    out,
                    [&](void* scratch, std::size_t& bytes)
                    {
                        return cub::DeviceSelect::If(
                            scratch, bytes, in.data(), out.data(), kept.data(), m_count, IsNonZero{}, m_stream);
                    },
                    [&] { alpaka::copyIf(m_ex, out, kept, in, IsNonZero{}); });
                compare(
                    "transform, " + name,
                    out,
                    [&](void* scratch, std::size_t& bytes)
                    {
                        bytes = 1;
                        return scratch == nullptr ? cudaSuccess
                                                  : cub::DeviceTransform::Transform(
                                                        in.data(), out.data(), m_count, Successor{}, m_stream);
                    },
                    [&] { alpaka::transform(m_ex, out, Successor{}, in); });
            }
        }

        void histogram(int binCount, Spread spread, std::string const& how, int offset = 0)
        {
            auto input = alpaka::alloc<int>(m_ex, m_count + offset);
            auto const in = alpaka::span(input).slice(offset, m_count);
            auto bins = alpaka::alloc<unsigned>(m_ex, binCount);
            alpaka::forEach(m_ex, in.size(), SpreadOverBins{spread, static_cast<std::uint64_t>(binCount)}, in);
            compare(
                std::to_string(binCount) + " bins, " + how,
                alpaka::span(bins),
                [&](void* scratch, std::size_t& bytes)
                {
                    return cub::DeviceHistogram::HistogramEven(
                        scratch, bytes, in.data(), bins.data(), binCount + 1, 0, binCount, m_count, m_stream);
                },
                [&] { alpaka::histogram(m_ex, bins, in, Itself{}); });
        }

        int m_exponent;
        int m_count;
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            harness.begin(alpaka::getName(alpaka::Executor{}.device()));
            for(int const exponent : {20, 27})
                InputBenchmarks{harness, exponent}.run();
            harness.finish();
        });
}
