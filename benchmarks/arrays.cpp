// SPDX-License-Identifier: MPL-2.0

//! \file
//! Arrays of several dimensions on a CPU: sums beside the 1-D sum, and sums along an axis beside OpenMP.

#include "Arrays.hpp"

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace
{
    using namespace bench;
    using Arrays = ArrayBenchmarks<alpaka::TagCpuOmp2Blocks>;

    //! The threads share the rows or, if there are few, each row.
    void sumRows(float* out, float const* in, std::size_t rows, std::size_t columns)
    {
        if(rows < static_cast<std::size_t>(omp_get_max_threads()))
        {
            for(std::size_t y = 0; y < rows; ++y)
            {
                float sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
                for(std::size_t x = 0; x < columns; ++x)
                    sum += in[y * columns + x];
                out[y] = sum;
            }
            return;
        }
#pragma omp parallel for
        for(std::size_t y = 0; y < rows; ++y)
        {
            float sum = 0;
#pragma omp simd reduction(+ : sum)
            for(std::size_t x = 0; x < columns; ++x)
                sum += in[y * columns + x];
            out[y] = sum;
        }
    }

    //! The threads share strips of columns or, if there are few, the rows.
    void sumColumns(float* out, float const* in, std::size_t rows, std::size_t columns)
    {
        constexpr std::size_t strip = 2048;
        auto const addRow = [=](float* sums, std::size_t y, std::size_t first, std::size_t last)
        {
#pragma omp simd
            for(std::size_t x = first; x < last; ++x)
                sums[x] += in[y * columns + x];
        };
        if(columns < strip * static_cast<std::size_t>(omp_get_max_threads()))
        {
            std::fill_n(out, columns, 0.F);
#pragma omp parallel for reduction(+ : out[ : columns])
            for(std::size_t y = 0; y < rows; ++y)
                addRow(out, y, 0, columns);
            return;
        }
#pragma omp parallel for
        for(std::size_t first = 0; first < columns; first += strip)
        {
            auto const last = std::min(first + strip, columns);
            std::copy(in + first, in + last, out + first);
            for(std::size_t y = 1; y < rows; ++y)
                addRow(out, y, first, last);
        }
    }
}

int main(int argc, char** argv)
{
    return guarded(
        [&]
        {
            Harness harness{argc, argv};
            Arrays arrays{harness};
            arrays.sum();
            arrays.sumAlong(
                [&](std::vector<Contender>& contenders, std::size_t rows, std::size_t columns, int axis)
                {
                    auto* const twin = axis == 1 ? &sumRows : &sumColumns;
                    auto const step = [=, &arrays] { twin(arrays.out.data(), arrays.in.data(), rows, columns); };
                    contenders.push_back(repeating("OpenMP", step));
                });
            arrays.transpose();
            harness.finish();
        });
}
