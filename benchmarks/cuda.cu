// SPDX-License-Identifier: MPL-2.0

//! \file
//! The CUDA back end beside hand-written CUDA at 256 threads a block.

#include "Footprint.hpp"
#include "Harness.hpp"
#include "Kernels.hpp"
#include "Problems.hpp"

#include <alpaka/alpaka.hpp>
#include <alpaka/interop.hpp>

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

struct EmptyDependentKernel : bench::EmptyKernel
{
};

template<>
struct alpaka::trait::AllowsDependentLaunch<EmptyDependentKernel> : std::true_type
{
};

namespace
{
    using namespace bench;
    using Cuda = alpaka::TagGpuCudaRt;
    using TApi = alpaka::ApiCudaRt;

    constexpr unsigned blockSize = 256;

    template<typename TOperation, typename T, typename TIdx>
    __global__ void streamTwin(TIdx n, T* __restrict__ out, T const* __restrict__ x, T const* __restrict__ y)
    {
        TIdx const i = static_cast<TIdx>(blockIdx.x) * blockDim.x + threadIdx.x;
        if(i < n)
            out[i] = TOperation{}(x[i], y[i]);
    }

    __global__ void dotTwin(int n, double* result, double const* __restrict__ x, double const* __restrict__ y)
    {
        __shared__ double sums[blockSize];
        double sum = 0;
        auto const stride = static_cast<int>(gridDim.x * blockDim.x);
        for(auto i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); i < n; i += stride)
            sum += x[i] * y[i];
        sums[threadIdx.x] = sum;
        for(unsigned half = blockSize / 2; half != 0; half /= 2)
        {
            __syncthreads();
            if(threadIdx.x < half)
                sums[threadIdx.x] += sums[threadIdx.x + half];
        }
        if(threadIdx.x == 0)
            atomicAdd(result, sums[0]);
    }

    __global__ void stencilTwin(int side, float* __restrict__ out, float const* __restrict__ in)
    {
        auto const x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
        auto const y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
        if(x < side && y < side)
            smooth(side, out, in, y, x);
    }

    __global__ void emptyTwin()
    {
    }

    __global__ void dependentTwin()
    {
#if __CUDA_ARCH__ >= 900
        asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
    }

    class CudaBenchmarks
    {
    public:
        explicit CudaBenchmarks(Harness& harness) : m_harness(harness)
        {
            harness.begin(alpaka::getName(m_device));
        }

        void run()
        {
            stream<Copy, double, int>();
            stream<Scale, double, int>();
            stream<Add, double, int>();
            stream<Triad, double, int>();
            stream<Triad, double, std::size_t>();
            stream<Triad, float, int>();
            stream<Triad, float, unsigned>();
            stream<Triad, float, std::size_t>();
            dot();
            stencil();
            forEach();
            launch();
            moduleLaunch();
            graph();
            allocation();
            measureFootprint<Cuda>(m_harness, "alpaka");
        }

    private:
        static constexpr std::size_t elements = std::size_t{1} << 28U;

        //! Both sides use one stream.
        template<typename TStep>
        Contender twin(TStep step, std::string const& name = "CUDA")
        {
            auto const finish = [this]
            {
                ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaGetLastError());
                ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaStreamSynchronize(m_stream));
            };
            return repeating(name, step, finish);
        }

        template<typename TStep>
        Contender waiting(std::string const& name, TStep step)
        {
            return repeating(name, step, [this] { alpaka::wait(m_executor); });
        }

        template<typename... TLaunch>
        Contender ours(TLaunch... launch)
        {
            return launching<Cuda>("alpaka", m_queue, launch...);
        }

        template<typename TOperation, typename T, typename TIdx>
        void stream()
        {
            auto const name = std::string{TOperation::name} + ", " + nameOf<T>() + ", " + nameOf<TIdx>();
            if(!m_harness.wants(name))
                return;
            auto const n = static_cast<TIdx>(elements);
            Arrays<Cuda, T> data{m_device, elements};
            auto const step = [&]
            {
                streamTwin<TOperation>
                    <<<elements / blockSize, blockSize, 0, m_stream>>>(n, data.out(), data.x(), data.y());
            };
            m_harness.compare(
                data.template stream<TOperation>(name, 8),
                {twin(step),
                 ours(
                     alpaka::Vec{n},
                     alpaka::Vec{TIdx{1}},
                     StreamKernel<TOperation>{},
                     n,
                     data.out(),
                     data.x(),
                     data.y())});
        }

        //! A grid that fills the device once, and strides.
        void dot()
        {
            std::string const name = "dot, double, int";
            if(!m_harness.wants(name))
                return;
            auto const n = static_cast<int>(elements);
            auto const blocks
                = 8
                * alpaka::getAccDevProps<alpaka::AccGpuCudaRt<alpaka::DimInt<1>, int>>(m_device).m_multiProcessorCount;
            Arrays<Cuda, double> data{m_device, elements};
            m_harness.compare(
                data.dot(name, 8),
                {twin([&] { dotTwin<<<blocks, blockSize, 0, m_stream>>>(n, data.out(), data.x(), data.y()); }),
                 ours(
                     alpaka::Vec{blocks * int{blockSize}},
                     alpaka::Vec{1},
                     DotKernel<1>{},
                     n,
                     data.out(),
                     data.x(),
                     data.y())});
        }

        void stencil()
        {
            std::string const name = "stencil, float, int";
            if(!m_harness.wants(name))
                return;
            int const side = 16384;
            Arrays<Cuda, float> data{m_device, std::size_t{side + 2} * (side + 2)};
            auto const shaped = [&](unsigned width)
            {
                dim3 const block{width, blockSize / width};
                dim3 const grid{side / block.x, side / block.y};
                return twin(
                    [=, this, &data] { stencilTwin<<<grid, block, 0, m_stream>>>(side, data.out(), data.x()); },
                    "CUDA " + std::to_string(block.y) + " x " + std::to_string(block.x));
            };
            m_harness.compare(
                data.stencil(name, 8, side),
                {shaped(64),
                 shaped(32),
                 shaped(128),
                 shaped(256),
                 ours(alpaka::Vec{side, side}, alpaka::Vec{1, 1}, StencilKernel{}, side, data.out(), data.x()),
                 stencilByForEach("forEach", m_executor, side, data)});
        }

        void forEach()
        {
            for(unsigned power = 10; power <= 28; power += 3)
            {
                auto const name = "forEach triad, float, 2^" + std::to_string(power);
                if(!m_harness.wants(name))
                    continue;
                int const n = 1 << power;
                Arrays<Cuda, float> data{m_device, std::size_t{1} << power};
                auto const step = [&]
                { streamTwin<Triad><<<n / blockSize, blockSize, 0, m_stream>>>(n, data.out(), data.x(), data.y()); };
                m_harness.compare(
                    data.stream<Triad>(name, power < 24 ? 1000 : 8),
                    {twin(step), triadByForEach("forEach", m_executor, n, data)});
            }
        }

        void launch()
        {
            m_harness.compare(
                {"empty launch", 10'000},
                {twin([this] { emptyTwin<<<1, 1, 0, m_stream>>>(); }),
                 twin([this] { launchDependentTwin(); }, "CUDA, dependent"),
                 ours(alpaka::Vec{1}, alpaka::Vec{1}, EmptyKernel{}),
                 waiting("launch", [this] { alpaka::launch(m_executor, 1, 1, EmptyKernel{}); }),
                 waiting("launch, dependent", [this] { alpaka::launch(m_executor, 1, 1, EmptyDependentKernel{}); })});
        }

        void launchDependentTwin()
        {
            cudaLaunchAttribute dependent{};
            dependent.id = cudaLaunchAttributeProgrammaticStreamSerialization;
            dependent.val.programmaticStreamSerializationAllowed = 1;
            cudaLaunchConfig_t const config{1, 1, 0, m_stream, &dependent, 1};
            cudaLaunchKernelEx(&config, dependentTwin);
        }

        void moduleLaunch()
        {
            auto const module = alpaka::interop::loadModule(
                m_device,
                ".version 7.0\n.target sm_70\n.address_size 64\n"
                ".visible .entry empty(.param .u64 x, .param .u64 y, .param .u32 n) { ret; }");
            auto const kernel = module.kernel("empty");
            auto x = alpaka::alloc<float>(m_executor, 1);
            auto y = alpaka::allocBuf<float, int>(m_device, 1);
            auto* const driverLaunch = alpaka::detail::gpu::findInDriver<decltype(cuLaunchKernel)>("cuLaunchKernel");
            auto* const function = alpaka::interop::getNative(kernel);
            float* pointers[] = {x.data(), y.data()};
            int n = 1;
            void* arguments[] = {static_cast<void*>(&pointers[0]), static_cast<void*>(&pointers[1]), &n};
            auto const native = [&] { driverLaunch(function, 1, 1, 1, 1, 1, 1, 0, m_stream, arguments, nullptr); };
            m_harness.compare(
                {"empty launch from a module, 3 arguments", 10'000},
                {twin(native, "cuLaunchKernel"),
                 waiting("launch", [&] { alpaka::launch(m_executor, 1, 1, kernel, x, y, 1); }),
                 waiting(
                     "launch, by name", [&] { alpaka::launch(m_executor, 1, 1, module.kernel("empty"), x, y, 1); })});
        }

        void graph()
        {
            std::string const name = "graph of 1000 empty kernels";
            if(!m_harness.wants(name))
                return;
            auto const chainOf = [](auto launch)
            {
                return [launch]
                {
                    for(int kernel = 0; kernel != 1000; ++kernel)
                        launch();
                };
            };
            auto const captured = [&](auto launch, std::string const& contender)
            {
                cudaGraph_t graph = nullptr;
                cudaGraphExec_t executable = nullptr;
                ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaStreamBeginCapture(m_stream, cudaStreamCaptureModeGlobal));
                chainOf(launch)();
                ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaStreamEndCapture(m_stream, &graph));
                ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaGraphInstantiate(&executable, graph));
                ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaGraphDestroy(graph));
                std::shared_ptr<CUgraphExec_st> const owned{executable, &cudaGraphExecDestroy};
                return twin([this, owned] { cudaGraphLaunch(owned.get(), m_stream); }, contender);
            };
            auto const recorded = [&](auto kernel, std::string const& contender)
            {
                alpaka::Graph const graph{m_executor, chainOf([&] { alpaka::launch(m_executor, 1, 1, kernel); })};
                return waiting(contender, [graph] { graph.replay(); });
            };
            m_harness.compare(
                {name, 20},
                {captured([this] { emptyTwin<<<1, 1, 0, m_stream>>>(); }, "CUDA"),
                 captured([this] { launchDependentTwin(); }, "CUDA, dependent"),
                 recorded(EmptyKernel{}, "Graph"),
                 recorded(EmptyDependentKernel{}, "Graph, dependent")});
        }

        void allocation()
        {
            constexpr int bytes = 1 << 20;
            cudaMemPool_t pool = nullptr;
            std::uint64_t keepAll = UINT64_MAX;
            ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaDeviceGetDefaultMemPool(&pool, 0));
            ALPAKA_UNIFORM_CUDA_HIP_RT_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keepAll));
            auto const native = [this]
            {
                void* memory = nullptr;
                cudaMallocAsync(&memory, bytes, m_stream);
                cudaFreeAsync(memory, m_stream);
                cudaStreamSynchronize(m_stream);
            };
            auto const portable = [this]
            {
                alpaka::allocAsyncBuf<char, int>(m_queue, int{bytes});
                alpaka::wait(m_queue);
            };
            auto const cached = [this]
            {
                alpaka::alloc<char>(m_executor, int{bytes});
                alpaka::wait(m_executor);
            };
            m_harness.compare(
                {"allocate, free and wait, 1 MiB, in order", 10'000},
                {twin(native, "CUDA, pool kept"), repeating("allocAsyncBuf", portable), repeating("alloc", cached)});

            auto const nativePinned = []
            {
                void* memory = nullptr;
                cudaMallocHost(&memory, std::size_t{16} * bytes);
                cudaFreeHost(memory);
            };
            m_harness.compare(
                {"allocate and free, 16 MiB, pinned", 8},
                {twin(nativePinned),
                 waiting("allocPinned", [this] { alpaka::allocPinned<char>(m_executor, 16 * bytes); })});
        }

        Harness& m_harness;
        alpaka::DevCudaRt m_device = alpaka::getDevByIdx(alpaka::PlatformCudaRt{}, 0);
        alpaka::QueueCudaRtNonBlocking m_queue{m_device};
        alpaka::Executor<Cuda> m_executor{m_queue};
        cudaStream_t m_stream = alpaka::getNativeHandle(m_queue);
    };
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            CudaBenchmarks{harness}.run();
            harness.finish();
        });
}
