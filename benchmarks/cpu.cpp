// SPDX-License-Identifier: MPL-2.0

//! \file
//! The OpenMP and pool back ends beside hand-written OpenMP.

#include "Footprint.hpp"
#include "Harness.hpp"
#include "Kernels.hpp"
#include "Problems.hpp"

#include <alpaka/alpaka.hpp>

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <vector>

namespace
{
    using namespace bench;
    using Omp = alpaka::TagCpuOmp2Blocks;
    using Pool = alpaka::TagCpuThreads;

    template<typename TOperation, typename T, typename TIdx>
    [[gnu::noinline]] void streamTwin(TIdx n, T* __restrict__ out, T const* __restrict__ x, T const* __restrict__ y)
    {
#pragma omp parallel for simd schedule(static)
        for(TIdx i = 0; i < n; ++i)
            out[i] = TOperation{}(x[i], y[i]);
    }

    //! Several sums a thread hide the latency of an addition.
    constexpr int dotLanes = 16;

    [[gnu::noinline]] void dotTwin(int n, double* result, double const* x, double const* y)
    {
        double sum = 0;
#pragma omp parallel reduction(+ : sum)
        {
            double lanes[dotLanes] = {};
#pragma omp for schedule(static) nowait
            for(std::ptrdiff_t first = 0; first < n; first += dotLanes)
#pragma omp simd
                for(int lane = 0; lane < dotLanes; ++lane)
                    lanes[lane] += x[first + lane] * y[first + lane];
            for(double const lane : lanes)
                sum += lane;
        }
        *result += sum;
    }

    [[gnu::noinline]] void stencilTwin(int side, float* __restrict__ out, float const* __restrict__ in)
    {
#pragma omp parallel for schedule(static)
        for(int y = 0; y < side; ++y)
#pragma omp simd
            for(int x = 0; x < side; ++x)
                smooth(side, out, in, y, x);
    }

    [[gnu::noinline]] void emptyTwin(int n)
    {
#pragma omp parallel for schedule(static)
        for(int i = 0; i < n; ++i)
            asm volatile("");
    }

    //! Where the data of a case lies, and how much that is.
    struct Scope
    {
        std::string name;
        std::size_t arrayBytes;
        int repeats;
    };

    class CpuBenchmarks
    {
    public:
        explicit CpuBenchmarks(Harness& harness) : m_harness(harness)
        {
            harness.begin(alpaka::getName(m_device) + ", " + std::to_string(m_cores) + " threads");
        }

        void run()
        {
            queuedLaunch();
            auto const perCore = static_cast<std::size_t>(m_cores) * 128 * 1024;
            for(auto const& scope : {Scope{"memory", std::size_t{512} << 20U, 3}, Scope{"cache", perCore, 1000}})
            {
                stream<Copy, double, int>(scope);
                stream<Scale, double, int>(scope);
                stream<Add, double, int>(scope);
                stream<Triad, double, int>(scope);
                stream<Triad, float, int>(scope);
                stream<Triad, float, unsigned>(scope);
                stream<Triad, float, std::size_t>(scope);
                stream<Triad, float, int>(scope, 1);
                dot(scope);
                stencil(scope);
            }
            forEach();
            launch();
            allocation();
            measureFootprint<Pool>(m_harness, "pool");
        }

    private:
        //! The twin, then `kernel` on both back ends.
        template<typename... TLaunch>
        void compare(Case const& work, Contender const& twin, TLaunch... launch)
        {
            m_harness.compare(
                work,
                {twin,
                 launching<Omp>("Omp2Blocks", m_queue, launch...),
                 launching<Pool>("Threads", m_queue, launch...)});
        }

        template<typename TOperation, typename T, typename TIdx>
        void stream(Scope const& scope, TIdx perThread = 4096)
        {
            auto const name = scope.name + ": " + TOperation::name + ", " + nameOf<T>() + ", " + nameOf<TIdx>()
                            + (perThread == 1 ? ", 1 per thread" : "");
            if(!m_harness.wants(name))
                return;
            auto const n = static_cast<TIdx>(scope.arrayBytes / sizeof(T));
            Arrays<Omp, T> data{m_device, static_cast<std::size_t>(n)};
            compare(
                data.template stream<TOperation>(name, scope.repeats),
                repeating("OpenMP", [&] { streamTwin<TOperation>(n, data.out(), data.x(), data.y()); }),
                alpaka::Vec{n},
                alpaka::Vec{perThread},
                StreamKernel<TOperation>{},
                n,
                data.out(),
                data.x(),
                data.y());
        }

        void dot(Scope const& scope)
        {
            auto const name = scope.name + ": dot, double, int";
            if(!m_harness.wants(name))
                return;
            auto const n = static_cast<int>(scope.arrayBytes / sizeof(double));
            Arrays<Omp, double> data{m_device, static_cast<std::size_t>(n)};
            compare(
                data.dot(name, scope.repeats),
                repeating("OpenMP", [&] { dotTwin(n, data.out(), data.x(), data.y()); }),
                alpaka::Vec{n / dotLanes},
                alpaka::Vec{n / dotLanes / m_cores},
                DotKernel<dotLanes>{},
                n,
                data.out(),
                data.x(),
                data.y());
        }

        void stencil(Scope const& scope)
        {
            auto const name = scope.name + ": stencil, float, int";
            if(!m_harness.wants(name))
                return;
            auto const rows = alpaka::core::nthRootFloor(scope.arrayBytes / sizeof(float), 2);
            auto const side = static_cast<int>(rows) / m_cores * m_cores;
            auto const row = static_cast<std::size_t>(side) + 2;
            Arrays<Omp, float> data{m_device, row * row};
            compare(
                data.stencil(name, scope.repeats, row - 2),
                repeating("OpenMP", [&] { stencilTwin(side, data.out(), data.x()); }),
                alpaka::Vec{side, side},
                alpaka::Vec{side / m_cores, side},
                StencilKernel{},
                side,
                data.out(),
                data.x());
        }

        void forEach()
        {
            alpaka::Executor<Omp> const omp;
            alpaka::Executor<Pool> const pool;
            for(unsigned power = 10; power <= 28; power += 3)
            {
                auto const name = "forEach triad, float, 2^" + std::to_string(power);
                if(!m_harness.wants(name))
                    continue;
                int const n = 1 << power;
                Arrays<Omp, float> data{m_device, std::size_t{1} << power};
                m_harness.compare(
                    data.stream<Triad>(name, std::clamp((1 << 28) / n, 2, 2000)),
                    {repeating("OpenMP", [&] { streamTwin<Triad>(n, data.out(), data.x(), data.y()); }),
                     triadByForEach("Omp2Blocks", omp, n, data),
                     triadByForEach("Threads", pool, n, data)});
            }
            for(int const side : {512, 8192})
            {
                auto const name = "forEach stencil, float, side " + std::to_string(side);
                if(!m_harness.wants(name))
                    continue;
                auto const row = static_cast<std::size_t>(side) + 2;
                Arrays<Omp, float> data{m_device, row * row};
                m_harness.compare(
                    data.stencil(name, side < 1000 ? 500 : 3, row - 2),
                    {repeating("OpenMP", [&] { stencilTwin(side, data.out(), data.x()); }),
                     stencilByForEach("Omp2Blocks", omp, side, data),
                     stencilByForEach("Threads", pool, side, data)});
            }
        }

        void launch()
        {
            auto const twin = repeating("OpenMP", [this] { emptyTwin(m_cores); });
            compare({"launch and wait", 5000}, twin, alpaka::Vec{m_cores}, alpaka::Vec{1}, EmptyKernel{});
        }

        //! The twin runs on the queue's thread too. Call this before the main thread has an OpenMP team: with two
        //! teams, the runtime stops spinning between regions.
        void queuedLaunch()
        {
            alpaka::QueueCpuNonBlocking queue{m_device};
            auto const twin = [&]
            {
                alpaka::enqueue(queue, [this] { emptyTwin(m_cores); });
                alpaka::wait(queue);
            };
            auto const eachTime = [&]<typename TTag>(TTag, std::string const& name)
            {
                auto const once = launching<TTag>(name, queue, alpaka::Vec{m_cores}, alpaka::Vec{1}, EmptyKernel{});
                return repeating(name, [once] { once.run(1); });
            };
            m_harness.compare(
                {"launch and wait, non-blocking queue", 1000},
                {repeating("OpenMP in a host task", twin), eachTime(Omp{}, "Omp2Blocks"), eachTime(Pool{}, "Threads")});
        }

        void allocation()
        {
            constexpr int bytes = 1 << 20;
            auto const twin = []
            {
                void* const memory = std::aligned_alloc(4096, bytes);
                asm volatile("" : : "r"(memory) : "memory");
                std::free(memory);
            };
            m_harness.compare(
                {"allocate and free 1 MiB", 10'000},
                {repeating("aligned_alloc", twin),
                 repeating("allocBuf", [this] { alpaka::allocBuf<char, int>(m_device, int{bytes}); })});
        }

        Harness& m_harness;
        alpaka::DevCpu m_device = alpaka::getDevByIdx(alpaka::PlatformCpu{}, 0);
        alpaka::QueueCpuBlocking m_queue{m_device};
        int m_cores = omp_get_max_threads();
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv, std::chrono::milliseconds{30}};
            CpuBenchmarks{harness}.run();
            harness.finish();
        });
}
