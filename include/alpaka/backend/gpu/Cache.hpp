// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Cached device and pinned memory. A queue gets back the device memory that it released without a call of the runtime.

#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/api/host/memory/BlockCache.hpp>
#include <alpaka/backend/gpu/Captures.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Device.hpp>
#include <alpaka/backend/gpu/Fence.hpp>
#include <alpaka/backend/gpu/Queue.hpp>

#include <cstddef>
#include <memory>

namespace alpaka::detail::gpu
{
    //! What the runtimes promise for every allocation.
    inline constexpr std::size_t nativeAlignment = 256;

    template<typename TApi>
    [[noreturn, gnu::cold]] void failToAllocate(typename TApi::Error_t error, std::size_t bytes, char const* kind)
    {
        char const* const remedy = error == TApi::errorMemoryAllocation ? "; ask for less, or release buffers" : "";
        fail({"alpaka: cannot allocate ", bytes, " bytes of ", kind, ": ", describe<TApi>(error), remedy});
    }
}

namespace alpaka::detail
{
    template<typename TApi>
    struct CacheOps<DevUniformCudaHipRt<TApi>>
    {
        using Device = DevUniformCudaHipRt<TApi>;
        using Cache = BlockCache<gpu::Fence>;
        using Block = Cache::Block;
        using Queue = std::shared_ptr<gpu::QueueState<TApi>>;

        //! All devices share the pinned one.
        static Cache& cache(Device const& device, MemoryKind kind)
        {
            return kind == MemoryKind::Device ? gpu::stateOf(device).cache : platform().pinnedCache;
        }

        template<typename TQueue>
        static Owner allocate(TQueue& queue, MemoryKind kind, Access, std::size_t bytes, std::size_t alignment)
        {
            return allocateFor(queue.m_spQueueImpl, kind, bytes, alignment);
        }

        template<typename TQueue>
        static void shrink(TQueue& queue, MemoryKind kind, std::size_t bytes)
        {
            auto const shrinkNow = [&]
            { kind == MemoryKind::Device ? shrinkDevice(gpu::stateOf(queue.device()), bytes) : shrinkPinned(bytes); };
            if(!gpu::Captures::instance().ifNone(shrinkNow))
                fail({"alpaka: a GPU's cache cannot shrink while a Graph is recording; call it outside"});
        }

        //! Calls `attempt`, and once more after releasing what is cached if the memory has run out.
        //! `device` is null for pinned memory.
        template<typename TAttempt>
        static typename TApi::Error_t persistently(gpu::DeviceState<TApi>* device, TAttempt const& attempt)
        {
            if(auto const error = attempt(); error != TApi::errorMemoryAllocation)
                return error;
            static_cast<void>(TApi::getLastError());
            gpu::Captures::instance().ifNone([&] { device != nullptr ? shrinkDevice(*device, 0) : shrinkPinned(0); });
            return attempt();
        }

    private:
        static gpu::PlatformState<TApi>& platform()
        {
            return gpu::PlatformState<TApi>::instance();
        }

        [[gnu::noinline]] static Owner allocateFor(
            Queue const& queue,
            MemoryKind kind,
            std::size_t bytes,
            std::size_t alignment)
        {
            if(bytes == 0)
                return Owner(nullptr);
            Cache& source = cache(queue->device(), kind);
            std::size_t room = source.sizeFor(bytes + (alignment > gpu::nativeAlignment ? alignment : 0));
            // The host may write pinned memory at once, so no queue must be left using it.
            Block* block = source.take(room, 1, kind == MemoryKind::Device ? queue->progress() : nullptr);
            if(block == nullptr)
                block = source.adopt(obtain(*queue, kind, room), room);
            auto const deleter = [queue, kind, block](void*)
            { gpu::Captures::instance().outside([queue, kind, block] { release(*queue, kind, block); }); };
            void* memory = block->memory;
            return Owner(std::shared_ptr<void>(std::align(alignment, bytes, memory, room), deleter), queue.get());
        }

        static void* obtain(gpu::QueueState<TApi>& queue, MemoryKind kind, std::size_t bytes)
        {
            auto& device = gpu::stateOf(queue.device());
            bool const isPinned = kind == MemoryKind::Pinned;
            void* memory = nullptr;
            auto const attempt = [&]
            {
                device.select();
                return isPinned ? TApi::hostMallocMapped(&memory, bytes) : device.allocateForCache(&memory, bytes);
            };
            if(auto const error = persistently(isPinned ? nullptr : &device, attempt); error != TApi::success)
                gpu::failToAllocate<TApi>(error, bytes, isPinned ? "pinned host memory" : "device memory");
            return memory;
        }

        static void release(gpu::QueueState<TApi>& queue, MemoryKind kind, Block* block) noexcept
        {
            block->fence = queue.fence(kind == MemoryKind::Pinned);
            auto const freeInOrder = [&](void* memory)
            {
                gpu::stateOf(queue.device()).selectQuietly();
                if(kind == MemoryKind::Device)
                    gpu::checkQuietly<TApi>(TApi::freeAsync(memory, queue.native()), "releasing a buffer");
                else
                    queue.releaseWhenDone(std::shared_ptr<void>(memory, &freePinnedOutsideCaptures));
            };
            Cache::dispose(cache(queue.device(), kind).give(block, queue.progress()), freeInOrder);
        }

        static void freePinnedOutsideCaptures(void* memory)
        {
            gpu::Captures::instance().outside([memory] { gpu::PlatformState<TApi>::freePinned(memory); });
        }

        //! A host task holds up its stream, so it cannot wait.
        static void awaitQueues(gpu::DeviceState<TApi>& device)
        {
            if(gpu::HostTasks::current() == nullptr)
                for(auto const& queue : device.queues.living())
                    queue->drainQuietly();
        }

        static void shrinkDevice(gpu::DeviceState<TApi>& device, std::size_t bytes) noexcept
        {
            if(bytes == 0 || device.cache.statistics().cachedBytes > bytes)
                awaitQueues(device);
            device.shrinkCache(bytes);
        }

        static void shrinkPinned(std::size_t bytes) noexcept
        {
            if(gpu::HostTasks::current() != nullptr) // freeing pinned memory may wait for the device
                return;
            if(bytes == 0 || platform().pinnedCache.statistics().cachedBytes > bytes)
                for(std::size_t index = 0; index != platform().deviceCount; ++index)
                    awaitQueues(platform().devices[index]);
            platform().shrinkPinnedCache(bytes);
        }
    };
}
