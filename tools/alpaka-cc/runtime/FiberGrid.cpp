// SPDX-License-Identifier: MPL-2.0

#include "Grid.hpp"

#include <alpaka/backend/cpu/blocks/Cooperative.hpp>
#include <alpaka/backend/cpu/blocks/Pool.hpp>
#include <alpaka/backend/cpu/fiber/Ring.hpp>
#include <alpaka/backend/cpu/warp/Warps.hpp>
#include <alpaka/dialect/engine/ThreadLoop.hpp>

#include <link.h>

#include <cstdint>
#include <span>

extern "C"
{
    alignas(256) __thread unsigned char alpakaDynamicShared[alpaka::detail::dialect::mostDynamicSharedBytes];
}

namespace alpaka::detail::dialect
{
    namespace
    {
        using WarpRing = cpu::Ring<cpu::Warps<warpSize>>;

        thread_local cpu::TeamBarrier* gridsBarrier = nullptr;

        WarpRing& ownRing()
        {
            return static_cast<WarpRing&>(*seat::ring);
        }

        //! For a `dl_iterate_phdr`.
        int findThreadLocals(dl_phdr_info* module, std::size_t, void*)
        {
            auto const* const begin = static_cast<char const*>(module->dlpi_tls_data);
            auto const* const known = reinterpret_cast<char const*>(&threadIdx);
            for(auto const& segment : std::span{module->dlpi_phdr, module->dlpi_phnum})
                if(segment.p_type == PT_TLS && begin != nullptr && known >= begin && known < begin + segment.p_memsz)
                {
                    seat::localsBegin = reinterpret_cast<std::uintptr_t>(begin);
                    seat::localsBytes = segment.p_memsz;
                    return 1;
                }
            return 0;
        }

        void serve(WarpRing& ring, cpu::Runner& runner)
        {
            seat::ring = &ring;
            seat::warps = &ring.warps;
            seat::runner = &runner;
            auto const& kernel = runningGrid->kernel;
            if(kernel.runThreads != nullptr)
                kernel.runThreads(kernel.call);
            else
                runThreads([&] { kernel.runThread(kernel.call); });
        }

        struct Visit
        {
            Visit(Grid const& grid, std::uint64_t firstBlock, cpu::TeamBarrier* barrier)
            {
                enter(grid, firstBlock);
                gridsBarrier = barrier;
                if(seat::localsBytes == 0)
                    dl_iterate_phdr(&findThreadLocals, nullptr);
            }

            Visit(Visit const&) = delete;
            Visit& operator=(Visit const&) = delete;

            ~Visit()
            {
                runningGrid = nullptr;
            }
        };
    }

    void run(Grid const& grid)
    {
        auto const blockCount = volumeOf(grid.configuration.grid);
        cpu::TeamBarrier barrier{blockCount};
        auto const runBlocks = [&](cpu::Range blocks)
        {
            Visit const visit{grid, blocks.first, &barrier};
            WarpRing{volumeOf(grid.configuration.block), blocks.size()}.run(&serve);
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

    bool castVote(bool aye)
    {
        return ownRing().voteIsFirst(aye);
    }

    int countedAyes()
    {
        return ownRing().tally().ayes;
    }

    void announcePoll()
    {
        ownRing().announcePoll(threadRank());
    }

    void waitForGrid()
    {
        requireCooperative();
        gridsBarrier->vote(true);
    }

    void noteFailure() noexcept
    {
        ownRing().noteFailure();
    }
}
