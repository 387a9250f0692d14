// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../Stage.hpp"
#include "Gemm.hpp"

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include "Cuda.hpp"
#else
#    include "OpenMp.hpp"
#endif

#include <cstdint>
#include <vector>

namespace gemm
{
    using Output = alpaka::Span<float, 2>;
    using Input = alpaka::Span<float const, 2>;
    using Index = alpaka::Vec<alpaka::DimInt<2>, int>;

    //! Small integers, so that every sum is exact.
    struct Initialise
    {
        ALPAKA_FN_ACC void operator()(Index at, Output a, Output b) const
        {
            auto const bits = bench::scrambled(at.y() * a.extent(1) + at.x());
            a[at] = static_cast<float>(bits % 7) - 3;
            b[at] = static_cast<float>(bits / 7 % 7) - 3;
        }
    };

    struct IsSampleRight
    {
        ALPAKA_FN_ACC bool operator()(int sample, Input c, Input a, Input b) const
        {
            auto const n = c.extent(0);
            auto const row = sample % n;
            auto const column = bench::scrambled(sample) % n;
            float sum = 0;
            for(std::size_t k = 0; k != n; ++k)
                sum += a(row, k) * b(k, column);
            return c(row, column) == sum;
        }
    };

    inline void compare(bench::Stage& stage, int n)
    {
        auto a = alpaka::alloc<float>(stage.ex, Index::all(n));
        auto b = alpaka::alloc<float>(stage.ex, Index::all(n));
        auto c = alpaka::alloc<float>(stage.ex, Index::all(n));
        alpaka::forEach(stage.ex, Index::all(n), Initialise{}, a, b);

        auto const calling = [&](char const* name, auto* function)
        { return bench::repeating(name, [&, function] { function(n, c.data(), a.data(), b.data()); }, twin::finish); };
        std::vector const twins{
            calling(twin::name, twin::gemm::multiply),
#ifdef BENCH_WITH_CUBLAS
            calling("cuBLAS", twin::gemm::multiplyByCublas),
#endif
        };
        stage.compare(
            {.repeats = bench::isOnGpu ? 4 : 1,
             .work = 2. * n * n * n,
             .reset = [&] { alpaka::memset(stage.ex, c, 0xff); },
             .isCorrect = [&] { return stage.isTrueOfAll(4 * n, IsSampleRight{}, c, a, b); },
             .unit = "GFLOP/s"},
            twins,
            [&](auto const& ex)
            { return [&, ex] { multiply(ex, alpaka::span(c), alpaka::span(a), alpaka::span(b)); }; });
    }
}
