// SPDX-License-Identifier: MPL-2.0

#include "Grid.hpp"
#include "WaitingBlocks.hpp"

#include <alpaka/backend/cpu/blocks/Cooperative.hpp>
#include <alpaka/backend/cpu/blocks/Pool.hpp>
#include <alpaka/dialect/engine/BuiltInCursor.hpp>
#include <alpaka/dialect/engine/FiberRuntime.inl>

#include <cstdint>

namespace alpaka::detail::dialect
{
    namespace
    {
        constinit thread_local cpu::TeamBarrier* runningGridBarrier = nullptr;
        constinit thread_local WaitingBlocks* runningWaitingBlocks = nullptr;

        //! After each block it takes the grid's next, so that the fibers serve many.
        template<typename TCall>
        struct WaitingCursor : BuiltInCursor<TCall>
        {
            static constexpr bool hasGridRows = false;

            using BuiltInCursor<TCall>::BuiltInCursor;

            static void skipBlocks(std::uint64_t /* count */)
            {
                if(auto const next = runningWaitingBlocks->take())
                    locate(blockIdx, *next, gridDim);
                else
                    current::ring->finishEarly();
            }

            bool finishBlock()
            {
                return !current::ring->isFinished() && cpu::enterNextBlock(*this);
            }
        };

        void runFiber(WarpRing& ring, cpu::Fiber& fiber)
        {
            enterFiber(ring, fiber);
            auto const call = [runThread = runningGrid->kernel.runThread, arguments = runningGrid->arguments]
            {
                try
                {
                    runThread(arguments);
                }
                catch(...)
                {
                    runningWaitingBlocks->noteFailure();
                    throw;
                }
            };
            if(!runningGrid->kernel.mayWait || runningGrid->isCooperative)
                return runInlined<decltype(call)>(&call);
            WaitingCursor<decltype(call)> cursor{call};
            cpu::runThreadLoop(cursor);
        }

        struct GridScope
        {
            GridScope(Grid const& grid, std::uint64_t firstBlock, cpu::TeamBarrier& barrier, WaitingBlocks& waiting)
            {
                enter(grid, firstBlock);
                runningGridBarrier = &barrier;
                runningWaitingBlocks = &waiting;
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
        WaitingBlocks waiting;
        auto const runBlocks = [&](IndexRange blocks)
        {
            GridScope const scope{grid, blocks.first, barrier, waiting};
            auto const runAsLoops = grid.kernel.runAsLoops;
            if(runAsLoops == nullptr || !runAsLoops(grid.arguments, blocks.size()))
                WarpRing{volumeOf(grid.configuration.block), blocks.size()}.run(&runFiber);
        };
        try
        {
            if(grid.isCooperative)
                cpu::runCooperatively(blockCount, runBlocks, barrier);
            else if(grid.kernel.mayWait)
                waiting.run(blockCount, cpu::BlockBody::of(runBlocks));
            else
                cpu::PoolBlocks::run(blockCount, cpu::BlockBody::of(runBlocks), {});
        }
        catch(...)
        {
            waiting.noteFailure();
        }
        waiting.rethrowFailure();
    }

    int multiprocessorCount()
    {
        return static_cast<int>(cpu::PoolBlocks::workers());
    }

    bool isChecking()
    {
        return false;
    }

    void noteWait()
    {
        runningWaitingBlocks->noteWait();
    }

    void waitForGrid()
    {
        requireCooperative();
        runningGridBarrier->vote(true);
    }
}
