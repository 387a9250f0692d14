// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Cached host memory. It spares a large buffer the page faults of its first use.

#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/api/host/memory/BlockCache.hpp>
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
            std::shared_ptr<void> memory;
            if(bytes != 0)
            {
                auto const size = sizeFor(bytes);
                Block* block = take(size, alignment, access == Access::QueueOnly ? queue->timeline() : nullptr);
                if(block == nullptr)
                    block = adopt(obtain(size, alignment), size);
                memory = {share(new Lease{this, block, queue}, &release), block->memory};
            }
            return Owner(std::move(memory), queue.get());
        }

        //! Waits for the work that may still be using the blocks. A task cannot, and passes over those.
        [[gnu::cold]] void shrink(std::size_t bytes)
        {
            Block* const evicted = Timeline::callerIsInTask() ? evict(bytes, nullptr) : evictBusy(bytes);
            for(Block const* block = evicted; block != nullptr; block = block->next)
                block->fence.timeline->await(block->fence.ticket);
            free(evicted);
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
            auto const& [cache, block, queue] = *lease;
            block->fence = queue->end();
            if(Block* const evicted = cache->give(block, queue->timeline()))
                queue->afterSubmitted(newTask([evicted] { free(evicted); }));
            delete lease;
        }

        //! A cache would hide a use after release from AddressSanitizer.
        Cache()
        {
            setLimit(&__asan_poison_memory_region != nullptr ? 0 : std::size_t{1} << 30U);
        }

        [[gnu::noinline]] static void free(Block* blocks)
        {
            dispose(blocks, &std::free);
        }

        [[gnu::noinline]] static void* obtain(std::size_t bytes, std::size_t alignment)
        {
            if(void* const memory = MemoryOps<TDev>::tryToObtain(bytes, alignment))
                return memory;
            of(MemoryKind::Device).shrink(0);
            of(MemoryKind::Pinned).shrink(0);
            return MemoryOps<TDev>::obtain(bytes, alignment);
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
