// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a kernel on the CPU waits for another block.

#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/backend/cpu/Launcher.hpp>

#include <cstddef>
#include <thread>

namespace alpaka::detail
{
    //! A block that has started has a system thread, or else gets its turn when a waiting thread calls `yield`.
    template<typename TBlocks, typename TThreads, std::size_t TSharedBytes>
    struct ExecutionModel<cpu::Launcher<TBlocks, TThreads, TSharedBytes>> : PortableExecutionModel
    {
        static constexpr bool hasForwardProgress = true;
        static constexpr bool kernelsMayThrow = true;
    };

    template<typename TBlocks, typename TThreads, std::size_t TSharedBytes>
    struct GlobalMemoryOps<cpu::Launcher<TBlocks, TThreads, TSharedBytes>> : PortableGlobalMemoryOps
    {
        //! The awaited block may need this core.
        static void yield(auto const& acc)
        {
            PortableGlobalMemoryOps::yield(acc);
            std::this_thread::yield();
        }

        //! The lanes of a warp share a system thread, so one of them gives up the core for all.
        static void backOff(auto const& acc, unsigned lane, unsigned /* nanoseconds */)
        {
            if(lane == 0)
                yield(acc);
            else
                PortableGlobalMemoryOps::yield(acc);
        }
    };
}
