// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstddef>

namespace twin::gemm
{
#if defined(__AVX512F__)
    inline constexpr int lanes = 16;
#elif defined(__AVX__)
    inline constexpr int lanes = 8;
#else
    inline constexpr int lanes = 4;
#endif
    using Register = float __attribute__((vector_size(4 * lanes), may_alias));

    inline constexpr int side = 256;
    inline constexpr int depth = 128;
    inline constexpr int rows = lanes == 16 ? 8 : 4;
    inline constexpr int width = 2 * lanes;

    using Panel = Register[depth][2]; //!< A strip of B, which stays in the first cache.

    inline void addProducts(float* c, float const (*a)[depth], Panel const& b, std::ptrdiff_t n, bool isFirst)
    {
        Register sums[rows][2] = {};
        for(int k = 0; k != depth; ++k)
            for(int row = 0; row != rows; ++row)
                for(int half = 0; half != 2; ++half)
                    sums[row][half] += a[row][k] * b[k][half];
        for(int row = 0; row != rows; ++row)
            for(int half = 0; half != 2; ++half)
            {
                auto& out = reinterpret_cast<Register*>(c + row * n)[half];
                out = isFirst ? sums[row][half] : out + sums[row][half];
            }
    }

    inline void multiply(std::ptrdiff_t n, float* c, float const* a, float const* b)
    {
#pragma omp parallel for collapse(2)
        for(std::ptrdiff_t top = 0; top < n; top += side)
            for(std::ptrdiff_t left = 0; left < n; left += side)
                for(std::ptrdiff_t first = 0; first != n; first += depth)
                {
                    alignas(64) float tile[side][depth];
                    Panel panels[side / width];
                    for(int row = 0; row != side; ++row)
                        for(int k = 0; k != depth; ++k)
                            tile[row][k] = a[(top + row) * n + first + k];
                    for(int k = 0; k != depth; ++k)
                        for(int i = 0; i != side / lanes; ++i)
                            panels[i / 2][k][i % 2] = reinterpret_cast<Register const*>(b + (first + k) * n + left)[i];
                    for(int column = 0; column != side; column += width)
                        for(int row = 0; row != side; row += rows)
                            addProducts(
                                c + (top + row) * n + left + column, tile + row, panels[column / width], n, first == 0);
                }
    }
}
