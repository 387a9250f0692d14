// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! An explicit time step of the heat equation in a cube, by the seven-point stencil.

#include <alpaka/parallel.hpp>

namespace heat
{
    using Cell = alpaka::Vec<alpaka::DimInt<3>, int>;

    //! The fixed cells round the cube. Those at the ends of a row fill a cache line, so that rows stay aligned.
    inline constexpr int margin = 1;
    inline constexpr int rowMargin = 32;
    inline constexpr float rate = 0.125F;

    //! Updates a column of cells, which share their upper and lower neighbours.
    template<int THeight>
    struct Step
    {
        ALPAKA_FN_ACC void operator()(Cell column, alpaka::Span<float, 3> next, alpaka::Span<float const, 3> u) const
        {
            Cell const first = column * Cell{THeight, 1, 1} + Cell{margin, margin, rowMargin};
            auto const old = u.slice(first - Cell::ones(), Cell{THeight + 2, 3, 3});
            auto const own = next.slice(first, Cell{THeight, 1, 1});
            float updated[THeight];
            ALPAKA_UNROLL()
            for(int z = 1; z <= THeight; ++z)
            {
                float const around
                    = old(z, 1, 0) + old(z, 1, 2) + old(z, 0, 1) + old(z, 2, 1) + old(z - 1, 1, 1) + old(z + 1, 1, 1);
                updated[z - 1] = (1 - 6 * rate) * old(z, 1, 1) + rate * around;
            }
            ALPAKA_UNROLL()
            for(int z = 0; z != THeight; ++z)
                own(z, 0, 0) = updated[z];
        }
    };

    //! \pre `side` is a multiple of 32.
    template<typename TTag>
    void step(alpaka::Executor<TTag> const& ex, int side, alpaka::Span<float, 3> next, alpaka::Span<float const, 3> u)
    {
        constexpr int height = alpaka::hasWarps<TTag> ? 8 : 1; // a CPU's cache keeps the planes
        alpaka::forEach(ex, Cell{side / height, side, side}, Step<height>{}, next, u);
    }
}
