// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Conjugate gradients on a sparse matrix. The scalars stay on the device, so a solve is one graph.

#include <alpaka/parallel.hpp>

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

    struct Scalars
    {
        double norm; //!< Of the residual, squared.
        double length; //!< Of this step, in units of the direction.
        double kept; //!< The old direction's share in the next.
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
        ALPAKA_FN_ACC double operator()(int i, Vector residual, Input product, Scalars const* scalars) const
        {
            double const left = residual[i] -= scalars->length * product[i];
            return left * left;
        }
    };

    //! It moves x too, as it reads the direction anyway.
    struct Turn
    {
        ALPAKA_FN_ACC void operator()(int i, Vector x, Vector direction, Input residual, Scalars const* scalars) const
        {
            double const old = direction[i];
            double const moved = x[i] + scalars->length * old;
            direction[i] = residual[i] + scalars->kept * old;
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
        auto onDevice = alpaka::alloc<Scalars>(ex, 1);

        Scalars* const scalars = onDevice.data();
        auto const setNorm = [scalars] ALPAKA_FN_ACC(double norm) { scalars->norm = norm; };
        auto const setLength
            = [scalars] ALPAKA_FN_ACC(double curvature) { scalars->length = scalars->norm / curvature; };
        auto const setKept = [scalars] ALPAKA_FN_ACC(double norm)
        {
            scalars->kept = norm / scalars->norm;
            scalars->norm = norm;
        };

        alpaka::Plus const plus;
        alpaka::forEachReduceInto(ex, setNorm, n, 0.0, plus, Start{}, x, residual, direction, b);
        for(int iteration = 0; iteration != iterations; ++iteration)
        {
            alpaka::forEachReduceInto(ex, setLength, n, 0.0, plus, Multiply{}, product, a, direction);
            alpaka::forEachReduceInto(ex, setKept, n, 0.0, plus, Descend{}, residual, product, scalars);
            alpaka::forEach(ex, n, Turn{}, x, direction, residual, scalars);
        }
    }
}
