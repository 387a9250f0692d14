// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the cache behind `alloc` and the algorithms' scratch memory.

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/api/host/memory/BlockCache.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Who will touch a new buffer. That decides whether it may be memory on which the queue still has work.
    enum class Access
    {
        Anyone,
        QueueOnly,
        QueueAndMpi //!< MPI touches it only after a wait for the queue, and may map it into another process.
    };

    //! How a back end caches memory on `TDev`. BlockCache does the bookkeeping for one that has a cache.
    //! By default there is none: each buffer is allocated and freed, and the statistics stay zero.
    template<typename TDev>
    struct CacheOps
    {
        template<typename TQueue>
        static Owner allocate(TQueue& queue, MemoryKind kind, Access, std::size_t bytes, std::size_t alignment)
        {
            return kind == MemoryKind::Device ? MemoryOps<TDev>::allocate(getDev(queue), bytes, alignment)
                                              : MemoryOps<TDev>::allocateMapped(bytes, alignment);
        }

        //! Frees cached memory until at most `bytes` are left. It waits for the device's queues if it has to.
        template<typename TQueue>
        static void shrink(TQueue&, MemoryKind, std::size_t /* bytes */)
        {
        }

        struct NoCache
        {
            static CacheStatistics statistics()
            {
                return {};
            }

            static void setLimit(std::size_t /* bytes */)
            {
            }

            static void resetPeak()
            {
            }
        };

        static NoCache cache(TDev const&, MemoryKind)
        {
            return {};
        }
    };
}
