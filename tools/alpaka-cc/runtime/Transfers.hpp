// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Every copy and fill is carried out on a three-dimensional box of rows.

#include "Streams.hpp"

#include <cstddef>

namespace alpaka::detail::dialect
{
    //! The first byte of a box, and the distances between its rows and between its slices.
    struct Rows
    {
        void const* first;
        std::size_t rowPitch = 0;
        std::size_t slicePitch = 0;
        bool isOnDevice = false; //!< True for an array or a symbol, which the table of allocations lacks.
    };

    //! When a transfer happens. By default, before the call returns.
    struct Timing
    {
        Timing() = default;

        Timing(cudaStream_t queue) : stream(queue), pace(asynchronousPace())
        {
        }

        cudaStream_t stream = nullptr;
        Pace pace = Pace::Blocking;
    };

    //! Checks, then enqueues. `extent.width` counts bytes.
    void copyBox(Rows to, Rows from, cudaExtent extent, cudaMemcpyKind kind, Timing timing);

    //! The box at `position`, whose x counts bytes.
    Rows rowsOf(cudaPitchedPtr const& memory, cudaPos position, cudaExtent extent);
}
