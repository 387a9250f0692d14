// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! One step of the heat equation on a rank's part of a plate, which has a ring of ghost cells around it.

#include <alpaka/mpi.hpp>
#include <alpaka/parallel.hpp>

#include <utility>

namespace heat
{
    using Cell = alpaka::Vec<alpaka::DimInt<2>, int>;
    using Field = alpaka::Span<double, 2>;

    inline constexpr double rate = 0.125;

    //! Both factors are powers of two, so a cell gets the same bits whether or not a compiler fuses the operations.
    ALPAKA_FN_ACC inline void diffuse(int y, int x, Field next, Field now)
    {
        double const around = now(y - 1, x) + now(y + 1, x) + now(y, x - 1) + now(y, x + 1);
        next(y, x) = now(y, x) + rate * (around - 4 * now(y, x));
    }

    //! The cells that need no ghost.
    struct Core
    {
        ALPAKA_FN_ACC void operator()(Cell cell, Field next, Field now) const
        {
            diffuse(cell.y() + 2, cell.x() + 2, next, now);
        }
    };

    //! The others: the first and the last row, and the two ends of each row between them.
    struct Rim
    {
        Cell own;

        ALPAKA_FN_ACC void operator()(int i, Field next, Field now) const
        {
            if(i < own.x())
            {
                diffuse(1, i + 1, next, now);
                diffuse(own.y(), i + 1, next, now);
            }
            if(i < own.y() - 2)
            {
                diffuse(i + 2, 1, next, now);
                diffuse(i + 2, own.x(), next, now);
            }
        }
    };

    //! The core is computed while the ghosts travel. \pre The rank has at least two cells along each side.
    void step(alpaka::Executor<> const& ex, alpaka::mpi::Halo<double, 2>& halo, auto& now, auto& next)
    {
        Cell const own = alpaka::castVec<int>(now.extents()) - Cell::all(2);
        halo.start(now);
        alpaka::forEach(ex, own - Cell::all(2), Core{}, next, now);
        halo.finish();
        alpaka::forEach(ex, own.max(), Rim{own}, next, now);
        std::swap(now, next);
    }
}
