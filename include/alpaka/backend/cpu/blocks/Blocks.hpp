// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What block schedulers have in common. A scheduler has the constants `isConcurrent` and `takesSchedule`, and two
//! static functions:
//! - `workers()` returns the number of system threads that it uses.
//! - `run(blockCount, body, schedule)` calls `body` on ranges that together hold each block once, within a WorkerScope
//! of the calling thread's LaunchContext.

#include <alpaka/api/host/launch/OmpSchedule.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/IndexRange.hpp>
#include <alpaka/core/thread/ThisThread.hpp>

#include <atomic>
#include <cstdint>

namespace alpaka::detail::cpu
{
    //! The largest number of workers that a scheduler uses by default. Processes that share their cores lower it.
    ALPAKA_DETAIL_PROCESS_WIDE inline std::atomic<std::uint64_t>& coreShare()
    {
        static std::atomic<std::uint64_t> cores{UINT64_MAX};
        return cores;
    }

    //! A non-owning reference to the code that runs a range of blocks, so that schedulers need not be templates. A
    //! std::function would allocate in each launch, and add 10% to the compile time of a short program.
    struct BlockBody
    {
        void const* function = nullptr;
        void (*call)(void const* function, IndexRange blocks) = nullptr;

        template<typename TFunction>
        static BlockBody of(TFunction const& referred)
        {
            return {
                &referred,
                [](void const* erased, IndexRange blocks) { (*static_cast<TFunction const*>(erased))(blocks); }};
        }

        void operator()(IndexRange blocks) const
        {
            if(blocks.size() != 0)
                call(function, blocks);
        }
    };

    //! One block after another, in row-major order, on the calling thread.
    struct SerialBlocks
    {
        static constexpr bool isConcurrent = false;
        static constexpr bool takesSchedule = false;

        static std::uint64_t workers()
        {
            return 1;
        }

        static void run(std::uint64_t blockCount, BlockBody body, omp::Schedule)
        {
            body({0, blockCount});
        }
    };
}
