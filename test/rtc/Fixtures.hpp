// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Scratch.hpp"

#include <alpaka/rtc.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) || (defined(ALPAKA_ACC_GPU_HIP_ENABLED) && defined(__HIP_PLATFORM_NVIDIA__))
#    define ALPAKA_TEST_NVRTC 1
#else
#    define ALPAKA_TEST_NVRTC 0
#endif

namespace rtcTest
{
    namespace fs = std::filesystem;
    namespace rtc = alpaka::rtc;
    namespace jit = alpaka::detail::jit;
    namespace build = alpaka::detail::build;
    using alpaka::download;
    using alpaka::launch;
    using alpaka::upload;
    using build::writeFile;
    using jit::Words;
    using rtc::Language;
    using Ints = std::vector<int>;
    using Target = jit::Target<alpaka::Executor<>::Device>;
    using Compiler = decltype(Target::compilerFor(std::declval<alpaka::Executor<>::Device>()));

    struct OnDevice
    {
        static alpaka::Executor<> executor()
        {
            if(alpaka::getDevCount(alpaka::Executor<>::PlatformType{}) == 0)
            {
                std::puts("skipped: these tests need a GPU");
                std::exit(77);
            }
            test::useNewCache();
            return {};
        }

        alpaka::Executor<> ex = executor();
    };

    //! Needs no device.
    inline Compiler compiler()
    {
#if ALPAKA_MODE_NO_GPU
        return {};
#else
        return Compiler{ALPAKA_TEST_NVRTC ? "sm_90" : "gfx90a"};
#endif
    }

    inline jit::Unit unitOf(std::string const& text, Words const& options = {})
    {
        return jit::sourceOf(Language::Cuda, text, options).unit;
    }

    inline jit::SharedBinary compile(
        Language language,
        std::string const& text,
        Words const& options = {},
        Words const& instances = {})
    {
        test::useNewCache();
        auto unit = jit::sourceOf(language, text, options).unit;
        unit.kernels.insert(unit.kernels.end(), instances.begin(), instances.end());
        return jit::obtain(compiler(), unit);
    }
}
