// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "../apps/Stage.hpp"
#include "Rows.hpp"

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
#    include "CudaRows.hpp"
#else
#    include "OpenMpRows.hpp"
#endif

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace rows
{
    //! From -4 to 4.
    ALPAKA_FN_HOST_ACC inline float sample(std::size_t index)
    {
        return static_cast<float>(bench::scrambled(index) >> 8) * 0x1p-21F - 4;
    }

    struct Sample
    {
        ALPAKA_FN_ACC void operator()(std::size_t i, alpaka::Span<float> values, std::size_t first) const
        {
            values[i] = sample(first + i);
        }
    };

    struct IsNumber
    {
        ALPAKA_FN_ACC bool operator()(std::size_t i, ConstVector values) const
        {
            return !alpaka::math::isnan(values[i]);
        }
    };

    inline constexpr std::size_t gainSeed = std::size_t{1} << 40;
    inline constexpr std::size_t biasSeed = std::size_t{1} << 41;

    inline void softmaxInPlace(std::vector<double>& row)
    {
        for(double& x : row)
            x = std::exp(x);
        double const sum = std::accumulate(row.begin(), row.end(), 0.);
        for(double& x : row)
            x /= sum;
    }

    inline void layerNormInPlace(std::vector<double>& row)
    {
        auto const n = static_cast<double>(row.size());
        double const mean = std::accumulate(row.begin(), row.end(), 0.) / n;
        double const variance = std::inner_product(row.begin(), row.end(), row.begin(), 0.) / n - mean * mean;
        for(std::size_t j = 0; j != row.size(); ++j)
            row[j] = (row[j] - mean) / std::sqrt(variance + double{epsilon}) * double{sample(gainSeed + j)}
                   + double{sample(biasSeed + j)};
    }

    //! Whether some rows, from the first to the last, agree with `reference` in double precision.
    inline bool agrees(bench::Stage const& stage, ConstMatrix out, void (*reference)(std::vector<double>&))
    {
        std::size_t const n = out.extent(1);
        for(std::size_t const row : {std::size_t{0}, out.extent(0) / 3, out.extent(0) - 1})
        {
            std::vector<double> wanted(n);
            for(std::size_t j = 0; j != n; ++j)
                wanted[j] = sample(row * n + j);
            reference(wanted);
            auto const got = alpaka::download(stage.ex, out[row]);
            double const tolerance
                = 2e-4 * std::abs(std::ranges::max(wanted, {}, [](double x) { return std::abs(x); }));
            for(std::size_t j = 0; j != n; ++j)
                if(!(std::abs(double{got[j]} - wanted[j]) <= tolerance))
                    return false;
        }
        return true;
    }

    inline constexpr int lengths[]
        = {8,    16,   32,     64,     128,    256,    512,     768,     1000,    1024,     2048,
           4096, 8192, 12'288, 16'384, 32'768, 65'536, 131'072, 262'144, 524'288, 1'048'576};

    enum class Operation : std::uint8_t
    {
        Softmax,
        LayerNorm
    };

    inline void compare(bench::Stage& stage, Operation operation, int length)
    {
        int const count = (1 << 27) / length;
        auto const n = static_cast<std::size_t>(length);
        auto const elements = n * static_cast<std::size_t>(count);
        auto const sampled = [&](std::size_t size, std::size_t first)
        {
            auto buffer = alpaka::alloc<float>(stage.ex, size);
            alpaka::forEach(stage.ex, size, Sample{}, buffer, first);
            return buffer;
        };
        auto const input = sampled(elements, 0);
        auto const gainBuffer = sampled(n, gainSeed);
        auto const biasBuffer = sampled(n, biasSeed);
        auto output = alpaka::alloc<float>(stage.ex, elements);
        alpaka::wait(stage.ex);

        ConstMatrix const in{input.data(), alpaka::Vec{count, length}};
        Matrix const out{output.data(), alpaka::Vec{count, length}};
        auto const gain = alpaka::span(gainBuffer);
        auto const bias = alpaka::span(biasBuffer);
        twin::rows::Problem const problem{out.data(), in.data(), gain.data(), bias.data(), count, length};
        bool const isSoftmax = operation == Operation::Softmax;
        auto const byTwin = isSoftmax ? twin::rows::softmax(problem) : twin::rows::layerNorm(problem);
        std::vector contenders{bench::repeating(twin::name, byTwin, twin::finish)};
        if(isSoftmax)
            contenders.push_back(bench::repeating(
                "three loops",
                [&] { alpaka::forEachTeam(stage.ex, count, PlainSoftmax{}, out, in); },
                [&] { alpaka::wait(stage.ex); }));
        stage.compare(
            {.repeats = bench::isOnGpu ? 8 : 1,
             .work = 8. * static_cast<double>(elements),
             .reset = [&] { alpaka::memset(stage.ex, output, 0xff); },
             .isCorrect =
                 [&]
             {
                 return stage.isTrueOfAll(elements, IsNumber{}, output)
                     && agrees(stage, out, isSoftmax ? softmaxInPlace : layerNormInPlace);
             }},
            contenders,
            [=](auto const& ex)
            {
                return [=]
                {
                    if(isSoftmax)
                        alpaka::forEachTeam(ex, count, Softmax{}, out, in);
                    else
                        alpaka::forEachTeam(ex, count, LayerNorm{}, out, in, gain, bias);
                };
            });
    }
}
