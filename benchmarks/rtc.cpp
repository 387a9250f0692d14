// SPDX-License-Identifier: MPL-2.0

//! \file
//! Kernels from text: translated ones beside their CUDA twins, the cost of a launch, and what the cache saves.

#include "Harness.hpp"
#include "TextKernels.hpp"

#include <alpaka/rtc.hpp>

#include <cstddef>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace
{
    namespace rtc = alpaka::rtc;
    namespace jit = alpaka::detail::jit;
    using alpaka::launch;
    using rtc::Language;
    using Executor = alpaka::Executor<>;
    using Target = jit::Target<Executor::Device>;
    using Extent = alpaka::Vec<alpaka::DimInt<2>, int>;

    constexpr int side = ALPAKA_MODE_NO_GPU ? 1024 : 8192;
    constexpr std::size_t count = std::size_t{side} * side;

    void compareKernels(bench::Harness& harness, Executor const& ex)
    {
        std::vector<float> host(count); // small integers, so that every sum is exact
        for(std::minstd_rand random; auto& element : host)
            element = static_cast<float>(random() % 7) - 3;
        auto const in = alpaka::upload(ex, host);
        auto out = alpaka::alloc<float>(ex, count);

        jit::Words options;
        auto const compare = [&](std::string const& name, double bytes, std::size_t outputs, auto expected, auto start)
        {
            auto const twin = rtc::Program{ex, Language::Cuda, bench::cudaKernels, options}.kernel(name);
            auto const translated = rtc::Program{ex, Language::OpenCl, bench::openClKernels, options}.kernel(name);
            auto const isCorrect = [&]
            {
                auto const result = alpaka::download(ex, out);
                for(std::size_t i = 0; i < outputs; i += 1 + outputs / 5000)
                    if(result[i] != expected(i))
                        return false;
                return true;
            };
            auto const contender = [&](char const* label, rtc::Kernel<> const& kernel, bool isTwin)
            { return bench::repeating(label, [=] { start(kernel, isTwin); }, [&] { alpaka::wait(ex); }); };
            harness.compare(
                {options.empty() ? name : name + ", with a declared block size",
                 bytes > 0 ? 20 : 4,
                 bytes,
                 [&] { alpaka::memset(ex, out, 0); },
                 isCorrect},
                {contender("CUDA", twin, true), contender("OpenCL C", translated, false)});
        };
        auto const dot = [&](std::size_t left, std::size_t right, std::size_t stride, std::size_t length)
        {
            float sum = 0;
            for(std::size_t i = 0; i != length; ++i)
                sum += host[left + i] * host[right + i * stride];
            return sum;
        };

        compare(
            "axpy",
            12. * count,
            count,
            [&](std::size_t i) { return 2 * host[i]; },
            [&](auto const& kernel, bool) { launch(ex, count / 1024, 256, kernel, side * side / 4, 2.F, in, out); });
        compare(
            "transpose",
            8. * count,
            count,
            [&](std::size_t i) { return host[i % side * side + i / side]; },
            [&](auto const& kernel, bool)
            { launch(ex, Extent::all(side / 32), Extent{8, 32}, kernel, side, in, out); });
        compare(
            "gemv",
            4. * count,
            side,
            [&](std::size_t i) { return dot(i * side, 0, 1, side); },
            [&](auto const& kernel, bool isTwin)
            {
                if(isTwin)
                    launch(ex, side, 256, alpaka::SharedBytes{1024}, kernel, side, in, in, out);
                else
                    launch(ex, side, 256, kernel, side, in, in, out, rtc::LocalBytes{1024});
            });
        constexpr int n = side / 2;
        for(auto const& choice : {jit::Words{}, jit::Words{"-DBOUNDED"}})
        {
            options = choice;
            compare(
                "gemm",
                0,
                count / 4,
                [&](std::size_t i) { return dot(i / n * n, i % n, n, n); },
                [&](auto const& kernel, bool)
                { launch(ex, Extent::all(n / 128), Extent{16, 16}, kernel, n, n, n, 1.F, in, in, 0.F, out); });
        }
    }

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
    void compareLaunches(bench::Harness& harness, Executor const& ex)
    {
        auto const unit
            = jit::sourceOf(Language::Cuda, "extern \"C\" __global__ void nothing(float*, float, int) {}", {}).unit;
        auto const module = Target::load(ex.device(), *jit::obtain(Target::compilerFor(ex.device()), unit));
        auto* const launchKernel = alpaka::detail::gpu::findInDriver<decltype(cuLaunchKernel)>("cuLaunchKernel");
        auto* const function = module.handle.kernel("nothing").getNativeHandle();
        auto* const stream = alpaka::getNativeHandle(ex.queue());
        auto const kernel = rtc::Program{ex, Language::OpenCl, bench::openClKernels}.kernel("nothing");
        auto buffer = alpaka::alloc<float>(ex, 1);

        auto const byDriver = [&, pointer = buffer.data()]
        {
            auto* x = pointer;
            float a = 2;
            int n = 1;
            void* arguments[] = {static_cast<void*>(&x), &a, &n};
            if(launchKernel(function, 1, 1, 1, 32, 1, 1, 0, stream, arguments, nullptr) != CUDA_SUCCESS)
                throw std::runtime_error{"cuLaunchKernel has failed"};
        };
        auto const finish = [&] { alpaka::wait(ex); };
        harness.compare(
            {"launch", 10'000},
            {bench::repeating("cuLaunchKernel", byDriver, finish),
             bench::repeating("alpaka::launch", [&] { launch(ex, 1, 32, kernel, buffer, 2.F, 1); }, finish)});
    }
#endif

    //! Each is all that a Program does, from the text to the loaded code.
    void compareCaches(
        bench::Harness& harness,
        Executor const& ex,
        char const* name,
        Language language,
        char const* text)
    {
        auto const without = [&](jit::Folder const& folder)
        {
            jit::Recent none{0};
            auto const source = jit::sourceOf(language, text, {});
            auto const binary = jit::obtain(Target::compilerFor(ex.device()), source.unit, none, folder);
            auto const module = Target::load(ex.device(), *binary);
            for(std::size_t index = 0; index != binary->kernels.size(); ++index)
                Target::entryOf(module, *binary, index);
        };
        harness.compare(
            {name},
            {bench::repeating("compiled", [&] { without({{}, 0}); }),
             bench::repeating("from disk", [&] { without(jit::Folder::ofUser()); }),
             bench::repeating("from memory", [&] { rtc::Program const program{ex, language, text}; })});
    }
}

int main(int argc, char** argv)
{
    return bench::guarded(
        [&]
        {
            alpaka::detail::build::TemporaryFolder scratch;
            setenv("ALPAKA_RTC_CACHE_DIR", scratch.newFile("").c_str(), 1);
            setenv("CUDA_CACHE_DISABLE", "1", 1); // NVRTC's own
            Executor const ex;
            bench::Harness harness{argc, argv};
            harness.begin(alpaka::getName(ex.device()));
            compareKernels(harness, ex);
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
            compareLaunches(harness, ex);
#endif
            compareCaches(harness, ex, "program in OpenCL C", Language::OpenCl, bench::openClKernels);
            compareCaches(harness, ex, "program in CUDA C++", Language::Cuda, bench::cudaKernels);
            harness.finish();
        });
}
