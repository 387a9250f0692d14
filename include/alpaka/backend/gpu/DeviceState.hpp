// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the process knows about each GPU. It is gathered on first use, never during static initialisation.

#include <alpaka/api/host/QueueRegistry.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/api/host/memory/BlockCache.hpp>
#include <alpaka/backend/contract/QueueDefaults.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Fence.hpp>
#include <alpaka/backend/gpu/ForeignGraphs.hpp>
#include <alpaka/core/ProcessWide.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace alpaka::detail::gpu
{
    template<typename TApi>
    class QueueState;

    template<typename TApi>
    struct PlatformState;

    template<typename TApi>
    class DeviceState
    {
    public:
        int ordinal = 0;
        std::string name;
        std::size_t memoryBytes = 0;
        std::size_t warpSize = 0;
        std::size_t mostPitchBytes = 0;
        bool hasPools = false; //!< A fraction of a virtual GPU, for one, has no stream-ordered allocator.
        LaunchLimits limits{};
        Capacity capacity{};
        QueueRegistry<QueueState<TApi>> queues;
        BlockCache<Fence> cache;
        std::atomic<bool> hasHadQueue{false};

        //! Idempotent and thread-safe.
        void load(int index, bool isAlone)
        {
            std::lock_guard const lock{m_mutex};
            if(warpSize != 0)
                return;
            typename TApi::DeviceProp_t properties{};
            check<TApi>(TApi::getDeviceProperties(&properties, index), "reading a device's properties");
            auto const wide = [](int limit) { return static_cast<std::uint64_t>(limit); };
            auto const perDimension
                = [&](int const* limit) { return PerDimension{wide(limit[0]), wide(limit[1]), wide(limit[2]), 1}; };
            ordinal = index;
            m_isAlone = isAlone;
            name = properties.name;
            memoryBytes = properties.totalGlobalMem;
            mostPitchBytes = properties.memPitch;
            limits
                = {perDimension(properties.maxGridSize),
                   perDimension(properties.maxThreadsDim),
                   wide(properties.maxThreadsPerBlock),
                   properties.sharedMemPerBlock};
            if constexpr(requires { properties.sharedMemPerBlockOptin; })
                limits.sharedBytesOnRequest = properties.sharedMemPerBlockOptin;
            int poolsAreSupported = 0;
            if(TApi::deviceGetAttribute(&poolsAreSupported, TApi::attributeMemoryPools, index) != TApi::success)
                static_cast<void>(TApi::getLastError()); // a driver that does not know of them
            hasPools = poolsAreSupported != 0;
            cache.setLimit(memoryBytes / 4);
            capacity
                = {wide(properties.multiProcessorCount), limits.threadsPerBlock, properties.cooperativeLaunch != 0};
            warpSize = wide(properties.warpSize);
        }

        //! Makes this the calling thread's device. The only device needs no call.
        void select() const
        {
            check<TApi>(trySelect(), "selecting a device");
        }

        //! The same, and makes its primary context current: unlike the runtime, the driver does not see to that.
        void bindContext() const
        {
            check<TApi>(TApi::setDevice(ordinal), "selecting a device");
        }

        //! For destructors. The call that follows meets the same error.
        void selectQuietly() const noexcept
        {
            static_cast<void>(trySelect());
        }

        //! Lets kernels that still use some memory finish before it is freed; the runtimes do not promise to.
        void settle() const noexcept
        {
            if(hasHadQueue && trySelect() == TApi::success)
                static_cast<void>(TApi::deviceSynchronize()); // an error here is reported by the next wait
        }

        //! The source of classic queue-ordered buffers. Unlike the runtime's default pool, it keeps what is released.
        typename TApi::MemPool_t pool()
        {
            auto const existing = m_pool.load(std::memory_order_acquire);
            return existing != nullptr ? existing : createPool(m_pool, UINT64_MAX);
        }

        //! Memory that any stream may use at once and, with pools, free in its order. No queue's stream is involved, so
        //! it neither waits for one nor becomes part of a capture. \pre The device is selected.
        typename TApi::Error_t allocateForCache(void** memory, std::size_t bytes)
        {
            if(!hasPools)
                return TApi::malloc(memory, bytes);
            auto const source = createPool(m_cachePool, 0);
            std::lock_guard const lock{m_mutex};
            auto const error = TApi::mallocFromPoolAsync(memory, bytes, source, cacheStream());
            return error != TApi::success ? error : TApi::streamSynchronize(m_cacheStream);
        }

        //! The memory that `loan` holds: `zeroPageBytes` zeros, which it first takes if it is empty. A page is never
        //! freed, as that would wait for the device. Once its loan has gone, it is lent again.
        void* lendZeroPage(std::shared_ptr<void*>& loan)
        {
            std::lock_guard const lock{m_mutex};
            for(auto page = m_zeroPages.begin(); loan == nullptr && page != m_zeroPages.end(); ++page)
                if(page->use_count() == 1)
                    loan = *page;
            if(loan == nullptr)
            {
                void* page = nullptr;
                select();
                check<TApi>(TApi::malloc(&page, zeroPageBytes), "allocating scratch memory");
                check<TApi>(TApi::memsetAsync(page, 0, zeroPageBytes, cacheStream()), "clearing scratch memory");
                check<TApi>(TApi::streamSynchronize(m_cacheStream), "clearing scratch memory");
                loan = m_zeroPages.emplace_back(new void* {page});
            }
            return *loan;
        }

        //! Frees cached blocks that no queue is using until `bytes` are left, and empties the pools.
        void shrinkCache(std::size_t bytes) noexcept
        {
            selectQuietly();
            std::lock_guard const lock{m_mutex};
            auto const free = [this](auto const& block)
            {
                auto const error = hasPools ? TApi::freeAsync(block.memory, m_cacheStream) : TApi::free(block.memory);
                checkQuietly<TApi>(error, "releasing cached memory");
            };
            cache.dispose(cache.evictIdle(bytes), free);
            if(m_cacheStream != nullptr)
                checkQuietly<TApi>(TApi::streamSynchronize(m_cacheStream), "releasing cached memory");
            for(auto const existing : {m_pool.load(), m_cachePool.load()})
                if(existing != nullptr)
                    checkQuietly<TApi>(TApi::memPoolTrimTo(existing, std::size_t{0}), "trimming a memory pool");
        }

        void reset()
        {
            select();
            PlatformState<TApi>::instance().foreignGraphs.sweep();
            shrinkCache(0);
            PlatformState<TApi>::instance().shrinkPinnedCache(0); // it goes with the context that allocated it
            for(auto* const held : {&m_pool, &m_cachePool})
                if(auto const existing = held->exchange(nullptr))
                    checkQuietly<TApi>(TApi::memPoolDestroy(existing), "destroying a memory pool");
            m_cacheStream = nullptr;
            m_zeroPages.clear();
            select();
            check<TApi>(TApi::deviceReset(), "reset");
        }

    private:
        [[nodiscard]] typename TApi::Error_t trySelect() const
        {
            return m_isAlone ? TApi::success : TApi::setDevice(ordinal);
        }

        //! \pre The mutex is locked, and the device selected.
        typename TApi::Stream_t cacheStream()
        {
            if(m_cacheStream == nullptr)
                check<TApi>(TApi::streamCreateWithFlags(&m_cacheStream, TApi::streamNonBlocking), "creating a stream");
            return m_cacheStream;
        }

        //! Unless it exists. At a wait, it gives back to the device what it holds beyond `keptBytes`.
        typename TApi::MemPool_t createPool(std::atomic<typename TApi::MemPool_t>& slot, std::uint64_t keptBytes)
        {
            std::lock_guard const lock{m_mutex};
            if(slot.load() == nullptr)
            {
                typename TApi::MemPoolProps_t properties{};
                properties.allocType = TApi::memAllocationTypePinned;
                properties.location.type = TApi::memLocationTypeDevice;
                properties.location.id = ordinal;
                typename TApi::MemPool_t created = nullptr;
                check<TApi>(TApi::memPoolCreate(&created, &properties), "creating a memory pool");
                check<TApi>(
                    TApi::memPoolSetAttribute(created, TApi::memPoolAttrReleaseThreshold, &keptBytes),
                    "configuring a memory pool");
                // Reusing what a busy stream is yet to free would make a new buffer wait for that stream.
                if(int mayWait = 0; &slot == &m_cachePool)
                    check<TApi>(
                        TApi::memPoolSetAttribute(created, TApi::memPoolReuseAllowInternalDependencies, &mayWait),
                        "configuring a memory pool");
                slot = created;
            }
            return slot;
        }

        bool m_isAlone = false;
        std::mutex m_mutex;
        std::atomic<typename TApi::MemPool_t> m_pool{nullptr};
        std::atomic<typename TApi::MemPool_t> m_cachePool{nullptr};
        typename TApi::Stream_t m_cacheStream = nullptr;
        std::vector<std::shared_ptr<void*>> m_zeroPages;
    };

    template<typename TApi>
    struct PlatformState
    {
        std::size_t deviceCount = 0;
        std::string whyNoDevice;
        std::unique_ptr<DeviceState<TApi>[]> devices;
        BlockCache<Fence> pinnedCache;
        ForeignGraphs<TApi> foreignGraphs;

        static PlatformState& instance()
        {
            auto const create = []() -> void* { return new PlatformState; };
            return *static_cast<PlatformState*>(processWide<keyOf(TApi::name)>(create));
        }

        void settle() const noexcept
        {
            for(std::size_t index = 0; index != deviceCount; ++index)
                devices[index].settle();
        }

        static void freePinned(void* memory) noexcept
        {
            checkQuietly<TApi>(TApi::hostFree(memory), "releasing a pinned buffer");
        }

        //! Frees cached blocks that no queue is using until `bytes` are left.
        void shrinkPinnedCache(std::size_t bytes) noexcept
        {
            pinnedCache.dispose(pinnedCache.evictIdle(bytes), [](auto const& block) { freePinned(block.memory); });
        }

    private:
        [[gnu::cold]] PlatformState()
        {
            pinnedCache.setLimit(std::size_t{1} << 30U);
            int count = 0;
            if(auto const error = TApi::getDeviceCount(&count); error != TApi::success)
                whyNoDevice = join({"the ", TApi::name, " runtime reports ", describe<TApi>(error)});
            else if(count == 0)
                whyNoDevice = join({"the ", TApi::name, " runtime finds no device"});
            else
                deviceCount = static_cast<std::size_t>(count);
            devices = std::make_unique<DeviceState<TApi>[]>(deviceCount);
        }
    };
}
