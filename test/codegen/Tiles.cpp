// SPDX-License-Identifier: MPL-2.0

//! \file
//! A product of each type, in whose code the checks look for the matrix instructions.

#include <alpaka/tile.hpp>

#include <cstdint>

namespace tile = alpaka::tile;

struct Square
{
    ALPAKA_FN_ACC void operator()(auto const& team, int, int, auto const& out, auto const& in) const
    {
        auto const step = [&](int, auto const& staged)
        { tile::store(out, 0, 0, tile::multiply(staged, tile::transposed(staged))); };
        tile::stagedLoop(team, in.extent(1), step, tile::across<64, 32>(in, 0, 0));
    }
};

template<typename T>
void square(alpaka::Executor<> const& ex, alpaka::Span<tile::Sum<T>, 2> out, alpaka::Span<T const, 2> in)
{
    alpaka::forEachTile(ex, out.extents(), tile::Shape<T, 64, 64, 32>{}, Square{}, out, in);
}

void squareEachType(alpaka::Executor<> const& ex)
{
    square<alpaka::Half>(ex, {}, {});
    square<alpaka::BFloat16>(ex, {}, {});
    square<float>(ex, {}, {});
    square<double>(ex, {}, {});
    square<std::int8_t>(ex, {}, {});
}
