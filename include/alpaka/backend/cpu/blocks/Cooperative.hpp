// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/core/thread/Background.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/core/thread/FirstFailure.hpp>

#include <atomic>
#include <cstdint>
#include <vector>

namespace alpaka::detail::cpu
{
    //! Runs each block on a system thread of its own, since no scheduler promises that all blocks run at once. `grid`
    //! has one member for each block.
    template<typename TBody>
    void runCooperatively(std::uint64_t blockCount, TBody const& body, TeamBarrier& grid)
    {
        FirstFailure failure;
        Counter startSignal;
        bool allStarted = false;
        auto const context = LaunchContext::current();
        auto const runBlock = [&](std::uint64_t block)
        {
            WorkerScope const scope{context};
            startSignal.await(1);
            try
            {
                if(allStarted)
                    body(IndexRange{block, block + 1});
            }
            catch(...)
            {
                failure.capture();
            }
            grid.leave();
        };

        std::atomic<std::uint64_t> nextBlock{1};
        auto runNextBlock = [&] { runBlock(nextBlock++); };
        auto const start = [](void* erased) -> void*
        {
            (*static_cast<decltype(runNextBlock)*>(erased))();
            return nullptr;
        };
        std::vector<pthread_t> threads;
        try
        {
            threads.reserve(blockCount);
            for(std::uint64_t block = 1; block < blockCount; ++block)
                threads.push_back(startThread(start, &runNextBlock));
            allStarted = true;
        }
        catch(...)
        {
            failure.capture();
        }
        startSignal.add();
        runBlock(0);
        for(pthread_t const thread : threads)
            pthread_join(thread, nullptr);
        failure.rethrow();
    }
}
