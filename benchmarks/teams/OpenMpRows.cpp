// SPDX-License-Identifier: MPL-2.0

//! \file
//! Softmax and layer normalisation as `omp simd` loops. This file alone is built with -ffast-math, which gives its
//! loops the C library's vector forms of exp.

#include "OpenMpRows.hpp"

#include <cmath>
#include <cstddef>

namespace twin::rows
{
    namespace
    {
        void softmaxOfRow(float* __restrict out, float const* __restrict in, int n)
        {
            float top = in[0];
#pragma omp simd reduction(max : top)
            for(int j = 0; j < n; ++j)
                top = in[j] > top ? in[j] : top;
            float sum = 0;
#pragma omp simd reduction(+ : sum)
            for(int j = 0; j < n; ++j)
            {
                out[j] = std::exp(in[j] - top);
                sum += out[j];
            }
            float const scale = 1 / sum;
#pragma omp simd
            for(int j = 0; j < n; ++j)
                out[j] *= scale;
        }

        void layerNormOfRow(float* __restrict out, float const* in, float const* gain, float const* bias, int n)
        {
            float mean = 0;
#pragma omp simd reduction(+ : mean)
            for(int j = 0; j < n; ++j)
                mean += in[j];
            mean /= static_cast<float>(n);
            float squares = 0;
#pragma omp simd reduction(+ : squares)
            for(int j = 0; j < n; ++j)
                squares += (in[j] - mean) * (in[j] - mean);
            float const scale = 1 / std::sqrt(squares / static_cast<float>(n) + 1e-5F);
#pragma omp simd
            for(int j = 0; j < n; ++j)
                out[j] = (in[j] - mean) * scale * gain[j] + bias[j];
        }
    }

    Launch softmax(Problem const& problem)
    {
        return [p = problem]
        {
#pragma omp parallel for
            for(std::ptrdiff_t row = 0; row < p.rows; ++row)
                softmaxOfRow(p.out + row * p.length, p.in + row * p.length, p.length);
        };
    }

    Launch layerNorm(Problem const& problem)
    {
        return [p = problem]
        {
#pragma omp parallel for
            for(std::ptrdiff_t row = 0; row < p.rows; ++row)
                layerNormOfRow(p.out + row * p.length, p.in + row * p.length, p.gain, p.bias, p.length);
        };
    }
}
