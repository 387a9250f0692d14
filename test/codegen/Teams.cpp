// SPDX-License-Identifier: MPL-2.0

//! \file
//! A team's loops, which a CPU must vectorise even at -O2, and in which a GPU must access aligned rows 16 bytes at a
//! time.

#include <alpaka/parallel.hpp>

using Matrix = alpaka::Span<float, 2>;
using ConstMatrix = alpaka::Span<float const, 2>;

struct SumExponentials
{
    ALPAKA_FN_ACC void operator()(auto const& team, int row, Matrix out, ConstMatrix in) const
    {
        auto const power = [&](int j) { return alpaka::math::exp(in(row, j)); };
        float const sum = team.reduce(in.extent(1), 0.F, alpaka::Plus{}, power);
        team.once([&] { out(row, 0) = sum; });
    }
};

struct ScaleByLargest
{
    ALPAKA_FN_ACC void operator()(auto const& team, int row, Matrix out, ConstMatrix in) const
    {
        auto const x = in[row];
        float const top = team.reduce(x.size(), 0.F, alpaka::Maximum{}, [&](int j) { return x[j]; });
        team.forEach(x.size(), [&](int j) { out(row, j) = x[j] * top; });
    }
};

#ifdef ALPAKA_ACC_GPU_CUDA_ENABLED
void scale(alpaka::Executor<> const& ex, Matrix out, Matrix in)
{
    alpaka::forEachTeam(ex, out.extent(0), ScaleByLargest{}, out, in);
}
#else
namespace alpaka::detail
{
    template void runTeams(IndexRange, Span<std::byte>, int, SumExponentials, Matrix, ConstMatrix);
    template void runTeams(IndexRange, Span<std::byte>, int, ScaleByLargest, Matrix, ConstMatrix);
}
#endif
