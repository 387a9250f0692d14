// SPDX-License-Identifier: MPL-2.0

#include <alpaka/rtc.hpp>

#include <vector>

int main()
{
    alpaka::Executor const ex;
    char const* text = "kernel void scale(global float4* x) { x[get_global_id(0)].xz *= FACTOR; }";
    alpaka::rtc::Program const program{ex, alpaka::rtc::Language::OpenCl, text, {"-DFACTOR=3"}};
    auto x = alpaka::upload(ex, std::vector<float>(1024, 1.F));
    alpaka::launch(ex, 4, 64, program.kernel("scale"), x); // 4 work-groups of 64
    return alpaka::download(ex, x)[2] == 3.F ? 0 : 1;
}
