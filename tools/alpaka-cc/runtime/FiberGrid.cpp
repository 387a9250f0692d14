// SPDX-License-Identifier: MPL-2.0

#include "Grid.hpp"

#include <alpaka/backend/cpu/blocks/Cooperative.hpp>
#include <alpaka/backend/cpu/blocks/Pool.hpp>
#include <alpaka/dialect/engine/BuiltInCursor.hpp>
#include <alpaka/dialect/engine/FiberRuntime.inl>

#include <cstdint>

namespace alpaka::detail::dialect
{
    namespace
    {
        thread_local cpu::TeamBarrier* runningGridBarrier = nullptr;

        void runFiber(WarpRing& ring, cpu::Fiber& fiber)
        {
            enterFiber(ring, fiber);
            auto const& kernel = runningGrid->kernel;
            if(kernel.runThreads != nullptr)
                return kernel.runThreads(kernel.call);
            auto const call = [&] { kernel.runThread(kernel.call); };
            runInlined<decltype(call)>(&call);
        }

        struct GridScope
        {
            GridScope(Grid const& grid, std::uint64_t firstBlock, cpu::TeamBarrier* barrier)
            {
                enter(grid, firstBlock);
                runningGridBarrier = barrier;
                findSharedMemory();
            }

            GridScope(GridScope const&) = delete;
            GridScope& operator=(GridScope const&) = delete;

            ~GridScope()
            {
                runningGrid = nullptr;
            }
        };
    }

    void run(Grid const& grid)
    {
        auto const blockCount = volumeOf(grid.configuration.grid);
        cpu::TeamBarrier barrier{blockCount};
        auto const runBlocks = [&](IndexRange blocks)
        {
            GridScope const scope{grid, blocks.first, &barrier};
            WarpRing{volumeOf(grid.configuration.block), blocks.size()}.run(&runFiber);
        };
        if(grid.isCooperative)
            cpu::runCooperatively(blockCount, runBlocks, barrier);
        else
            cpu::PoolBlocks::run(blockCount, cpu::BlockBody::of(runBlocks), {});
    }

    int multiprocessorCount()
    {
        return static_cast<int>(cpu::PoolBlocks::workers());
    }

    bool isChecking()
    {
        return false;
    }

    void waitForGrid()
    {
        requireCooperative();
        runningGridBarrier->vote(true);
    }
}
