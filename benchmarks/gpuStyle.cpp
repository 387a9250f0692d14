// SPDX-License-Identifier: MPL-2.0

//! \file
//! Kernels written for a GPU, on our accelerators, from text and through alpaka-cc, beside Intel's OpenCL runtime and
//! PoCL. Speeds are relative to the first of these that is installed.

#include "GpuStyleKernels.hpp"
#include "Harness.hpp"
#include "OpenClText.hpp"
#include "PlainCuda.hpp"

#ifdef BENCH_WITH_OPENCL
#    include "OpenClPeer.hpp"
#endif

#include <alpaka/alpaka.hpp>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <list>
#include <numeric>
#include <random>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace
{
    using namespace bench;
    using namespace bench::gpuStyle;

    class Benchmarks
    {
    public:
        explicit Benchmarks(Harness& harness) : m_harness(harness)
        {
            // Small whole numbers, so that every order of additions gives the same bits.
            std::mt19937 random{1};
            std::ranges::generate(m_in, [&] { return static_cast<float>(random() % 100); });
        }

        void run()
        {
            auto const workers = getAccDevProps<AccCpuThreads<DimInt<1>, int>>(m_device).m_multiProcessorCount;
            std::string const hardware = getName(m_device) + ", " + std::to_string(workers) + " threads";
            auto const intel = startPeer("Intel", "Intel(R) OpenCL");
            auto const pocl = startPeer("PoCL", "Portable Computing Language");
            m_harness.begin(hardware + (ALPAKA_DETAIL_HAS_LOOPS ? "; loops; " : "; fibers; ") + intel + "; " + pocl);
            withoutBarriers(512, 40, "cache");
            withoutBarriers(largestSide, 1, "memory");
            withBarriers();
            inOtherShapes();
        }

    private:
        static constexpr int largestSide = 4096;

        //! Its version, or why it is left out.
        std::string startPeer(std::string const& label, [[maybe_unused]] std::string const& platformName)
        {
#ifdef BENCH_WITH_OPENCL
            try
            {
                return m_peers.emplace_back(label, platformName).version();
            }
            catch(std::exception const& failure)
            {
                return "without " + label + ": " + failure.what();
            }
#else
            return "without " + label + ": OpenCL was not found";
#endif
        }

        static auto line(int threads)
        {
            return WorkDivMembers{Vec{threads / blockThreads}, Vec{blockThreads}, Vec{1}};
        }

        static auto square(int side)
        {
            return WorkDivMembers{Vec{side / tile, side / tile}, Vec{tile, tile}, Vec{1, 1}};
        }

        void withoutBarriers(int side, int repeats, std::string const& place)
        {
            int const n = side * side;
            compare<Scale>("scale, from " + place, repeats, line(n), n, n, [&](int i) { return 3 * in(i); });
            auto const smoothed = [&](int i)
            {
                bool const isInside = std::min(i / side, i % side) > 0 && std::max(i / side, i % side) < side - 1;
                return isInside ? (in(i - side) + in(i - 1) + in(i + 1) + in(i + side)) / 4 : unwritten;
            };
            compare<Stencil>("stencil, from " + place, repeats, square(side), side, n, smoothed);
        }

        void inOtherShapes()
        {
            constexpr int n = 1 << 22;
            auto const tripled = [&](int i) { return 3 * in(i); };
            compare<Scale>("scale, 2^22, a thread for each", 1, line(n), n, n, tripled);
            compare<Scale>("scale, 2^22, one thread a block", 1, WorkDivMembers{Vec{n}, Vec{1}, Vec{1}}, n, n, tripled);
            compare<GridStrideScale>("scale, 2^22, 64 blocks that stride", 1, line(64 * blockThreads), n, n, tripled);
        }

        void withBarriers()
        {
            constexpr int order = 512;
            auto const product = [&](int i)
            { return sum(order, [&](int k) { return in(i - i % order + k) * in((order + k) * order + i % order); }); };
            compare<Gemm>("tiled GEMM, 512 x 512", 1, square(order), order, order * order, product);

            constexpr int side = 2048;
            constexpr int n = side * side;
            auto const transposed = [&](int i) { return in(i % side * side + i / side); };
            compare<Transpose>("tiled transpose, 2048 x 2048, tile 16", 1, square(side), side, n, transposed);
            WorkDivMembers const wide{Vec{side / 32, side / 32}, Vec{8, 32}, Vec{1, 1}};
            compare<WideTranspose>("tiled transpose, 2048 x 2048, tile 32", 1, wide, side, n, transposed);

            auto const total
                = [&](int block) { return sum(blockThreads, [&](int t) { return in(block * blockThreads + t); }); };
            compare<TreeReduction>("tree reduction, 2^22", 1, line(n), n, n / blockThreads, total);
            compare<ShuffleReduction>(
                "shuffle reduction, 2^22; OpenCL's a tree", 1, line(n), n, n / blockThreads, total);

            auto const eachBlock = [&](auto const& process)
            {
                std::vector<float> results{m_in.begin(), m_in.begin() + n};
                for(auto block = results.begin(); block != results.end(); block += blockThreads)
                    process(block, block + blockThreads);
                return [results](int i) { return results[static_cast<std::size_t>(i)]; };
            };
            auto const scan = [](auto first, auto last) { std::inclusive_scan(first, last, first); };
            compare<BlockScan>("block scan, 2^22", 1, line(n), n, n, eachBlock(scan));
            compare<BitonicSort>(
                "bitonic sort of each block, 2^20", 1, line(n / 4), n / 4, n / 4, eachBlock(std::ranges::sort));

            auto const blurred = [&](int i)
            {
                constexpr int radius = Convolution::radius;
                constexpr int taps = 2 * radius + 1;
                auto const term = [&](int k)
                {
                    int const y = std::clamp(i / side + k / taps - radius, 0, side - 1);
                    int const x = std::clamp(i % side + k % taps - radius, 0, side - 1);
                    return in(k)*in(y * side + x);
                };
                return sum(taps * taps, term);
            };
            compare<Convolution>("tiled convolution, 2048 x 2048, 5 x 5", 1, square(side), side, n, blurred);

            constexpr int threads = n / Histogram::valuesPerThread;
            std::vector<float> bins(threads);
            for(int i = 0; i != n; ++i)
            {
                int const bin = i / (n / threads * blockThreads) * blockThreads + static_cast<int>(in(i));
                ++bins[static_cast<std::size_t>(bin)];
            }
            auto const counted = [&](int bin) { return bins[static_cast<std::size_t>(bin)]; };
            compare<Histogram>("shared histogram, 2^22", 1, line(threads), n, threads, counted);
        }

        static float sum(int count, auto const& term)
        {
            float total = 0;
            for(int i = 0; i != count; ++i)
                total += term(i);
            return total;
        }

        [[nodiscard]] float in(int i) const
        {
            return m_in[static_cast<std::size_t>(i)];
        }

        template<typename TKernel, typename TWorkDiv>
        void compare(std::string const& name, int repeats, TWorkDiv workDiv, int n, int outputs, auto const& expected)
        {
            if(!m_harness.wants(name))
                return;
            auto const on = [&]<typename TTag>(TTag, char const* label)
            {
                using Acc = TagToAcc<TTag, Dim<TWorkDiv>, int>;
                return repeating(
                    label, [=, this] { exec<Acc>(m_queue, workDiv, TKernel{}, n, m_out.data(), m_in.data()); });
            };
            std::vector<Contender> contenders;
#ifdef BENCH_WITH_OPENCL
            for(auto& peer : m_peers)
                contenders.push_back(peer.contender(TKernel::twin, workDiv, n, m_out, m_in));
#endif
            if constexpr(!std::is_same_v<TKernel, ShuffleReduction>)
                contenders.push_back(on(TagCpuThreads{}, "Threads"));
            contenders.push_back(on(TagCpuSimt{}, "Simt"));
            auto const rowsOf = [](auto extent) { return extent.prod() / extent.x(); };
            auto const& [blocks, threads, elements] = workDiv;
            plainCuda::Shape const shape{blocks.x(), rowsOf(blocks), threads.x(), rowsOf(threads)};
            contenders.push_back(openClText(TKernel::twin, shape, n, m_out, m_in));
#ifdef __ALPAKA_CC__
            contenders.push_back(
                {"alpaka-cc",
                 [=, this](int count)
                 { plainCuda::run(core::demangled<TKernel>, shape, count, n, m_out.data(), m_in.data()); }});
#endif

            auto const reset = [&] { std::fill_n(m_out.begin(), outputs, unwritten); };
            auto const isCorrect = [&]
            {
                for(int i = 0; i != outputs; ++i)
                    if(m_out[static_cast<std::size_t>(i)] != expected(i))
                        return false;
                return true;
            };
            m_harness.compare({name, repeats, 0, reset, isCorrect}, contenders);
        }

        static constexpr float unwritten = -1;
        static constexpr std::size_t capacity = std::size_t{largestSide} * largestSide;

        Harness& m_harness;
        DevCpu m_device = getDevByIdx(PlatformCpu{}, 0);
        QueueCpuBlocking m_queue{m_device};
        BufCpu<float, DimInt<1>, std::size_t> m_memory = allocBuf<float, std::size_t>(m_device, 2 * capacity + 512);
        std::span<float> m_in{m_memory.data(), capacity};
        std::span<float> m_out{m_memory.data() + capacity + 512, capacity};
#ifdef BENCH_WITH_OPENCL
        std::list<OpenClPeer> m_peers;
#endif
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv, std::chrono::milliseconds{5}};
            Benchmarks{harness}.run();
            harness.finish();
        });
}
