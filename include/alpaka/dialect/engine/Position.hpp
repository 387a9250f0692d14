// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Sets the built-in variables of a CPU engine.

#include <alpaka/dialect/engine/Cpu.hpp>

#include <cstdint>

namespace alpaka::detail::dialect
{
    inline std::uint64_t volumeOf(dim3 extent)
    {
        return std::uint64_t{extent.x} * extent.y * extent.z;
    }

    inline void locate(Coordinates& variable, std::uint64_t linear, dim3 extent)
    {
        assign(
            variable,
            static_cast<unsigned>(linear % extent.x),
            static_cast<unsigned>(linear / extent.x % extent.y),
            static_cast<unsigned>(linear / extent.x / extent.y),
            static_cast<unsigned>(linear));
    }

    //! Sets the built-in variables of the calling system thread for the block with this linear index.
    inline void enterBlock(std::uint64_t block, dim3 blocks, dim3 threads)
    {
        assign(gridDim, blocks.x, blocks.y, blocks.z);
        assign(blockDim, threads.x, threads.y, threads.z);
        locate(blockIdx, block, blocks);
    }
}
