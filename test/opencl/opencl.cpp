// SPDX-License-Identifier: MPL-2.0

#include "Texts.hpp"
#include "support/Catch.hpp"

#include <alpaka/rtc.hpp>

#ifdef ALPAKA_TEST_POCL
#    include "Agreement.hpp"
#endif

#if defined(ALPAKA_ACC_GPU_CUDA_ENABLED) || defined(ALPAKA_ACC_GPU_HIP_ENABLED)
TEST_CASE("the OpenCL kernels compile for a GPU, with none present", "[front-end]")
{
    namespace jit = alpaka::detail::jit;
#    ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
    jit::GpuCompiler<alpaka::ApiCudaRt> const compiler{"sm_90"};
#    else
    jit::GpuCompiler<alpaka::ApiHipRt> const compiler{"gfx90a"};
#    endif
    auto const source = jit::sourceOf(alpaka::rtc::Language::OpenCl, test::opencl::everyKernel(), {});
    CHECK(compiler.compile(source.unit).kernels.size() == 22 + test::opencl::gemms().size());
}
#else
#    include "FrontEnd.hpp"
#endif
