// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Cached host memory. It spares a large buffer the page faults of its first use.

#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/api/host/memory/BlockCache.hpp>
#include <alpaka/backend/contract/Cache.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/cpu/Memory.hpp>
#include <alpaka/backend/cpu/Queue.hpp>
#include <alpaka/core/ProcessWide.hpp>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <utility>

//! Not null in a program that runs under AddressSanitizer.
extern "C" [[gnu::weak]] void __asan_poison_memory_region(void const volatile*, std::size_t);

namespace alpaka::detail::cpu
{
    //! A template only so that a file that allocates nothing does not compile it.
    template<typename TDev>
    class Cache : public BlockCache<Marker>
    {
        using Queue = std::shared_ptr<QueueState<TDev>>;

    public:
        [[gnu::noinline]] static Cache& of(MemoryKind kind)
        {
            auto const create = []() -> void* { return new Cache[2]; };
            return static_cast<Cache*>(processWide<keyOf("host caches")>(create))[static_cast<std::size_t>(kind)];
        }

        [[gnu::noinline]] Owner allocate(Queue const& queue, Access access, std::size_t bytes, std::size_t alignment)
        {
            if(bytes == 0)
                return Owner(nullptr);
            auto const size = sizeFor(bytes);
            void const* const sharer = access == Access::QueueOnly ? &queue->hostTimeline() : nullptr;
            Block* block = take(size, alignment, sharer);
            if(block == nullptr && !Timeline::callerIsInTask() && awaitBacklog())
                block = take(size, alignment, sharer);
            if(block == nullptr)
                block = adopt(MemoryOps<TDev>::obtain(size, alignment), size);
            std::shared_ptr<void> memory{share(new Lease{this, block, queue}, &release), block->memory};
            return Owner({std::move(memory), &backlog, size}, queue.get());
        }

        //! Waits for the work that may still be using the blocks. A task cannot wait, so it frees only idle blocks.
        [[gnu::noinline]] void shrink(std::size_t bytes)
        {
            auto const freeWhenIdle = [](Block const& block)
            {
                auto const& [timeline, ticket] = block.fence;
                if(!timeline->isAbandoned())
                    timeline->await(ticket);
                std::free(block.memory);
            };
            dispose(Timeline::callerIsInTask() ? evictIdle(bytes) : evictAny(bytes), freeWhenIdle);
        }

    private:
        struct Lease
        {
            Cache* cache;
            Block* block;
            Queue queue;
        };

        static void release(void* erased) noexcept
        {
            auto const* const lease = static_cast<Lease*>(erased);
            auto const freeInOrder = [lease](Block const& evicted)
            {
                auto const memory = share(evicted.memory, &std::free);
                if(!evicted.fence.isPassed())
                    lease->queue->keepUntilDone({memory, &lease->cache->backlog, evicted.bytes});
            };
            lease->block->fence = lease->queue->end();
            dispose(lease->cache->give(lease->block, &lease->queue->hostTimeline()), freeInOrder);
            delete lease;
        }

        Cache()
        {
            // A cache would hide a use after release from AddressSanitizer.
            setLimit(&__asan_poison_memory_region != nullptr ? 0 : std::size_t{1} << 30U);
            freeHostCaches() = []
            {
                of(MemoryKind::Device).shrink(0);
                of(MemoryKind::Pinned).shrink(0);
            };
        }
    };
}

namespace alpaka::detail
{
    template<>
    struct CacheOps<DevCpu>
    {
        template<typename TDev>
        static cpu::Cache<TDev>& cache(TDev const&, MemoryKind kind)
        {
            return cpu::Cache<TDev>::of(kind);
        }

        template<typename TQueue>
        static Owner allocate(TQueue& queue, MemoryKind kind, Access access, std::size_t bytes, std::size_t alignment)
        {
            return cache(queue.device(), kind).allocate(queue.m_spQueueImpl, access, bytes, alignment);
        }

        template<typename TQueue>
        static void shrink(TQueue& queue, MemoryKind kind, std::size_t bytes)
        {
            cache(queue.device(), kind).shrink(bytes);
        }
    };
}
