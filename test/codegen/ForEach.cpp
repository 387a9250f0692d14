// SPDX-License-Identifier: MPL-2.0

//! \file
//! The loops of forEach, which must be vectorised even at -O2.

#include <alpaka/parallel.hpp>

#include <cstddef>

struct Triple
{
    template<typename TIndex, std::size_t N>
    void operator()(TIndex i, alpaka::Span<float, N> out, alpaka::Span<float const, N> in) const
    {
        out[i] = 3.F * in[i];
    }
};

//! Its indices are narrower than the extent's.
struct TripleAt
{
    void operator()(int y, int x, alpaka::Span<float, 2> out, alpaka::Span<float const, 2, alpaka::ColumnMajor> in)
        const
    {
        out(y, x) = 3.F * in(x, y);
    }
};

struct Sigmoid
{
    void operator()(int i, alpaka::Span<float> out, alpaka::Span<alpaka::Half const> in) const
    {
        out[i] = 1 / (1 + alpaka::math::exp(-in[i]));
    }
};

namespace alpaka::detail
{
    template void visitRun(
        IndexRange,
        Vec<DimInt<2>, std::size_t>,
        TripleAt,
        Span<float, 2>,
        Span<float const, 2, ColumnMajor>);
    template void visitRun(IndexRange, int, Sigmoid, Span<float>, Span<Half const>);
    template void visitRun(IndexRange, int, Triple, Span<float>, Span<float const>);
    template void visitRun(IndexRange, unsigned, Triple, Span<float>, Span<float const>);
    template void visitRun(IndexRange, std::size_t, Triple, Span<float>, Span<float const>);
    template void visitRun(IndexRange, Vec<DimInt<2>, int>, Triple, Span<float, 2>, Span<float const, 2>);
    template void visitRun(IndexRange, Vec<DimInt<2>, unsigned>, Triple, Span<float, 2>, Span<float const, 2>);
    template void visitRun(IndexRange, Vec<DimInt<5>, std::size_t>, Triple, Span<float, 5>, Span<float const, 5>);
}
