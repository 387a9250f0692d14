// SPDX-License-Identifier: MPL-2.0

//! \file
//! Softmax and layer normalisation as `omp simd` loops. This file alone is built with -ffast-math, which gives its
//! loops the C library's vector forms of exp.

#include "OpenMpRows.hpp"

#include <cmath>
#include <cstddef>
#include <type_traits>

namespace twin::rows
{
    namespace
    {
        void softmaxOfRow(float* __restrict out, float const* __restrict in, auto n)
        {
            float top = in[0];
#pragma omp simd reduction(max : top)
            for(int j = 0; j < int{n}; ++j)
                top = in[j] > top ? in[j] : top;
            float sum = 0;
#pragma omp simd reduction(+ : sum)
            for(int j = 0; j < int{n}; ++j)
            {
                out[j] = std::exp(in[j] - top);
                sum += out[j];
            }
            float const scale = 1 / sum;
#pragma omp simd
            for(int j = 0; j < int{n}; ++j)
                out[j] *= scale;
        }

        void layerNormOfRow(float* __restrict out, float const* in, float const* gain, float const* bias, auto n)
        {
            float mean = 0;
#pragma omp simd reduction(+ : mean)
            for(int j = 0; j < int{n}; ++j)
                mean += in[j];
            mean /= static_cast<float>(n);
            float squares = 0;
#pragma omp simd reduction(+ : squares)
            for(int j = 0; j < int{n}; ++j)
                squares += (in[j] - mean) * (in[j] - mean);
            float const scale = 1 / std::sqrt(squares / static_cast<float>(n) + 1e-5F);
#pragma omp simd
            for(int j = 0; j < int{n}; ++j)
                out[j] = (in[j] - mean) * scale * gain[j] + bias[j];
        }

        //! Calls `normalise(start, n)` for each row.
        Launch overRows(Problem const& problem, auto n, auto normalise)
        {
            return [rows = problem.rows, n, normalise]
            {
#pragma omp parallel for firstprivate(normalise)
                for(std::ptrdiff_t row = 0; row < rows; ++row)
                    normalise(row * n, n);
            };
        }

        //! A short row's length is a constant, so that its loops become a few vectors of the right width.
        template<int TShort = 8>
        Launch forLength(Problem const& problem, auto normalise)
        {
            if constexpr(TShort > 64)
                return overRows(problem, problem.length, normalise);
            else if(problem.length == TShort)
                return overRows(problem, std::integral_constant<int, TShort>{}, normalise);
            else
                return forLength<2 * TShort>(problem, normalise);
        }
    }

    Launch softmax(Problem const& problem)
    {
        return forLength(
            problem, [p = problem](std::ptrdiff_t start, auto n) { softmaxOfRow(p.out + start, p.in + start, n); });
    }

    Launch layerNorm(Problem const& problem)
    {
        return forLength(
            problem,
            [p = problem](std::ptrdiff_t start, auto n)
            { layerNormOfRow(p.out + start, p.in + start, p.gain, p.bias, n); });
    }
}
