// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Conjugate gradients on a sparse matrix. The scalars stay on the device, so a solve is one graph.

#include <alpaka/parallel.hpp>

#include <utility>

namespace cg
{
    using Vector = alpaka::Span<double>;
    using Input = alpaka::Span<double const>;

    //! The rows of a slice are padded to one length and interleaved, so that a warp reads them in one access.
    //! With one row to a slice, this is the format of compressed rows.
    template<int THeight>
    struct Matrix
    {
        alpaka::Span<int const> sliceStarts;
        alpaka::Span<int const> columns;
        Input values;
    };

    struct Start
    {
        ALPAKA_FN_ACC double operator()(int i, Vector x, Vector residual, Vector direction, Input b) const
        {
            double const own = b[i];
            x[i] = 0;
            residual[i] = direction[i] = own;
            return own * own;
        }
    };

    struct Multiply
    {
        template<int THeight>
        ALPAKA_FN_ACC double operator()(int row, Vector product, Matrix<THeight> const& a, Input direction) const
        {
            double sum = 0;
            int const end = a.sliceStarts[row / THeight + 1];
            for(int k = a.sliceStarts[row / THeight] + row % THeight; k < end; k += THeight)
                sum += a.values[k] * direction[a.columns[k]];
            double const own = direction[row];
            product[row] = sum;
            return sum * own;
        }
    };

    struct Descend
    {
        ALPAKA_FN_ACC double operator()(int i, Vector residual, Input product, Input norm, Input curvature) const
        {
            double const left = residual[i] -= norm[0] / curvature[0] * product[i];
            return left * left;
        }
    };

    //! It moves x too, as it reads the direction anyway.
    struct Turn
    {
        ALPAKA_FN_ACC void operator()(
            int i,
            Vector x,
            Vector direction,
            Input residual,
            Input norm,
            Input nextNorm,
            Input curvature) const
        {
            double const old = direction[i];
            double const moved = x[i] + norm[0] / curvature[0] * old;
            direction[i] = residual[i] + nextNorm[0] / norm[0] * old;
            x[i] = moved;
        }
    };

    //! Submits `iterations` steps towards the x of A x = b.
    template<typename TTag, int THeight>
    void solve(alpaka::Executor<TTag> const& ex, Vector x, Matrix<THeight> const& a, Input b, int iterations)
    {
        auto const n = static_cast<int>(x.size());
        auto residual = alpaka::alloc<double>(ex, n);
        auto direction = alpaka::alloc<double>(ex, n);
        auto product = alpaka::alloc<double>(ex, n);
        auto norm = alpaka::alloc<double>(ex, 1); // of the residual, squared
        auto nextNorm = alpaka::alloc<double>(ex, 1);
        auto curvature = alpaka::alloc<double>(ex, 1);

        alpaka::Plus const plus;
        alpaka::forEachReduceInto(ex, norm, n, 0, plus, Start{}, x, residual, direction, b);
        for(int iteration = 0; iteration != iterations; ++iteration, std::swap(norm, nextNorm))
        {
            alpaka::forEachReduceInto(ex, curvature, n, 0, plus, Multiply{}, product, a, direction);
            alpaka::forEachReduceInto(ex, nextNorm, n, 0, plus, Descend{}, residual, product, norm, curvature);
            alpaka::forEach(ex, n, Turn{}, x, direction, residual, norm, nextNorm, curvature);
        }
    }
}
