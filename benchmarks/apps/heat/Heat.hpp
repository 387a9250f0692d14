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
            int const z = column.z() * THeight + margin;
            int const y = column.y() + margin;
            int const x = column.x() + rowMargin;
            float updated[THeight];
            ALPAKA_UNROLL()
            for(int i = 0; i != THeight; ++i)
            {
                float const around = u(z + i, y, x - 1) + u(z + i, y, x + 1) + u(z + i, y - 1, x) + u(z + i, y + 1, x)
                                   + u(z + i - 1, y, x) + u(z + i + 1, y, x);
                updated[i] = (1 - 6 * rate) * u(z + i, y, x) + rate * around;
            }
            ALPAKA_UNROLL()
            for(int i = 0; i != THeight; ++i)
                next(z + i, y, x) = updated[i];
        }
    };

    //! \pre `side` is a multiple of 32.
    template<typename TTag>
    void step(alpaka::Executor<TTag> const& ex, int side, alpaka::Span<float, 3> next, alpaka::Span<float const, 3> u)
    {
        constexpr int height = alpaka::hasWarps<TTag> ? 4 : 1; // a CPU's cache keeps the planes
        alpaka::forEach(ex, Cell{side / height, side, side}, Step<height>{}, next, u);
    }
}
