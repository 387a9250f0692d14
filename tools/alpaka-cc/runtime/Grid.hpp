// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Runs a launch. FiberGrid.cpp and CheckedGrid.cpp each define `run`, `multiprocessorCount` and `isChecking`.

#include "Call.hpp"

#include <alpaka/dialect/engine/CompiledKernel.hpp>
#include <alpaka/dialect/engine/Cpu.hpp>
#include <alpaka/dialect/engine/Position.hpp>

#include <cstdint>
#include <string>

namespace alpaka::detail::dialect
{
    //! What stands between `<<<` and `>>>`.
    struct Configuration
    {
        dim3 grid;
        dim3 block;
        std::size_t sharedBytes;
        cudaStream_t stream;
    };

    struct Grid
    {
        Configuration configuration;
        CompiledKernel const& kernel;
        void const* arguments;
        bool isCooperative;
    };

    //! Throws a `Refusal` for a trap or a failed assertion.
    void run(Grid const& grid);
    int multiprocessorCount();
    bool isChecking();

    //! The most blocks that run at once, each on a system thread: in a cooperative launch, or if they wait for each
    //! other.
    std::uint64_t mostResidentBlocks();

    inline constexpr int maxBlockThreads = 1024;
    inline constexpr dim3 largestBlock{1024, 1024, 64};
    inline constexpr dim3 largestGrid{INT32_MAX, 65535, 65535};
    inline constexpr std::size_t usualSharedBytes = std::size_t{48} * 1024;

    //! Null on a system thread that is running no kernel.
    inline constinit thread_local Grid const* runningGrid = nullptr;

    inline bool isInKernel()
    {
        return runningGrid != nullptr;
    }

    //! Makes `block` of `grid` the one that the calling system thread runs.
    inline void enter(Grid const& grid, std::uint64_t block)
    {
        runningGrid = &grid;
        enterBlock(block, grid.configuration.grid, grid.configuration.block);
    }

    //! " in kernel k, block (..), thread (..)"; empty on the host.
    std::string whereInKernel();

    //! Prints the reason, and traps.
    [[noreturn]] void failKernel(char const* reason);

    //! Fails the kernel unless its launch is cooperative.
    void requireCooperative();

    void forgetKernelAttributes();
}
