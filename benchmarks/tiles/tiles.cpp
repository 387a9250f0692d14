// SPDX-License-Identifier: MPL-2.0

//! \file
//! The matrix product of the applications, written once with tiles, beside cuBLAS or OpenBLAS.

#include "../apps/gemm/Gemm.hpp"
#include "CompareGemm.hpp"

#include <chrono>
#include <string>
#include <type_traits>

namespace
{
    template<typename T, typename TLayout = alpaka::RowMajor>
    void compare(bench::Harness& harness, std::string const& type, int m, int n, int k)
    {
        auto const sides = m == n && n == k ? std::to_string(m)
                                            : std::to_string(m) + " x " + std::to_string(n) + " x " + std::to_string(k);
        auto const name = type + ", " + sides + (std::is_same_v<TLayout, alpaka::RowMajor> ? "" : ", B by columns");
        if(!harness.wants(name))
            return;
        bench::Stage stage{harness, name};
        gemm::Problem<T, TLayout> problem{stage, m, n, k};
        harness.compare(
            problem.task(name),
            {problem.contender(
                 peer::name, [](auto... matrices) { peer::multiply(matrices...); }, twin::finish),
             problem.contender(
                 "tiles",
                 [&](auto... matrices) { gemm::multiply(stage.ex, matrices...); },
                 [&] { alpaka::wait(stage.ex); })});
    }

    template<typename T>
    void compareSizes(bench::Harness& harness, std::string const& type)
    {
        for(int const n : {1024, 2048, 4096, 8192})
            compare<T>(harness, type, n, n, n);
        compare<T>(harness, type, 4000, 1000, 3000);
        compare<T>(harness, type, 4000, 3000, 1000);
    }

    void compareAll(bench::Harness& harness)
    {
#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
        compareSizes<alpaka::BFloat16>(harness, "bf16");
        compare<alpaka::BFloat16, alpaka::ColumnMajor>(harness, "bf16", 4096, 4096, 4096);
        compare<alpaka::BFloat16>(harness, "bf16", 4098, 4098, 4098);
        compare<alpaka::BFloat16>(harness, "bf16", 4097, 4097, 4097);
        compareSizes<alpaka::Half>(harness, "fp16");
        int const large = 4096;
#else
        int const large = 2048;
#endif
        for(int const n : {1000, large, large + 1})
        {
            compare<float>(harness, "float", n, n, n);
            compare<double>(harness, "double", n, n, n);
        }
        compare<float, alpaka::ColumnMajor>(harness, "float", large, large, large);
    }
}

int main(int argc, char** argv)
{
    return bench::guarded(
        [&]
        {
            // OpenBLAS's threads spin for a tenth of a second after a call.
            bench::Harness harness{argc, argv, std::chrono::milliseconds{bench::isOnGpu ? 0 : 150}};
            harness.begin(alpaka::getName(alpaka::Executor<>{}.device()));
            compareAll(harness);
            harness.finish();
        });
}
