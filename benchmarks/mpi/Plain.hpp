// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Hand-written MPI, without the library: what the twins for the host and for CUDA share.

#include <mpi.h>

#include <cstddef>

namespace plain
{
    //! `side` by `side` cells within a ring of ghosts, on a periodic grid of ranks.
    struct Plate
    {
        enum Side
        {
            Up,
            Down,
            Left,
            Right
        };

        Plate(MPI_Comm cartesian, int cells, std::size_t rowStride) : grid(cartesian), side(cells), stride(rowStride)
        {
            MPI_Cart_shift(grid, 0, 1, &neighbours[Up], &neighbours[Down]);
            MPI_Cart_shift(grid, 1, 1, &neighbours[Left], &neighbours[Right]);
        }

        void post(double* const (&outgoing)[4], double* const (&incoming)[4])
        {
            for(int at = 0; at != 4; ++at)
                MPI_Irecv(incoming[at], side, MPI_DOUBLE, neighbours[at], at ^ 1, grid, &requests[at]);
            for(int at = 0; at != 4; ++at)
                MPI_Isend(outgoing[at], side, MPI_DOUBLE, neighbours[at], at, grid, &requests[4 + at]);
        }

        void wait()
        {
            MPI_Waitall(8, requests, MPI_STATUSES_IGNORE);
        }

        MPI_Comm grid;
        int side;
        std::size_t stride;
        int neighbours[4] = {};
        MPI_Request requests[8] = {};
    };
}
