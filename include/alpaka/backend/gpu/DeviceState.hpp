// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the process knows about each GPU. It is gathered on first use, never during static initialisation.

#include <alpaka/api/host/QueueRegistry.hpp>
#include <alpaka/api/host/launch/Limits.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/core/Common.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

namespace alpaka::detail::gpu
{
    template<typename TApi>
    class QueueState;

    template<typename TApi>
    class DeviceState
    {
    public:
        int ordinal = 0;
        std::string name;
        std::size_t memoryBytes = 0;
        std::size_t warpSize = 0;
        std::size_t mostPitchBytes = 0;
        LaunchLimits limits{};
        Capacity capacity{};
        QueueRegistry<QueueState<TApi>> queues;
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
            capacity
                = {wide(properties.multiProcessorCount), limits.threadsPerBlock, properties.cooperativeLaunch != 0};
            warpSize = wide(properties.warpSize);
        }

        //! Makes this the calling thread's device. The only device needs no call.
        void select() const
        {
            check<TApi>(trySelect(), "selecting a device");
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

        //! The source of queue-ordered buffers. Unlike the runtime's default pool, it keeps what is released into it.
        typename TApi::MemPool_t pool()
        {
            auto const existing = m_pool.load(std::memory_order_acquire);
            return existing != nullptr ? existing : createPool();
        }

        //! Gives the pool's unused memory back to the device.
        void trimPool()
        {
            if(auto const existing = m_pool.load())
                check<TApi>(TApi::memPoolTrimTo(existing, std::size_t{0}), "trimming the memory pool");
        }

        void reset()
        {
            select();
            if(auto const existing = m_pool.exchange(nullptr))
                checkQuietly<TApi>(TApi::memPoolDestroy(existing), "destroying the memory pool");
            check<TApi>(TApi::deviceReset(), "reset");
        }

    private:
        [[nodiscard]] typename TApi::Error_t trySelect() const
        {
            return m_isAlone ? TApi::success : TApi::setDevice(ordinal);
        }

        [[gnu::cold]] typename TApi::MemPool_t createPool()
        {
            std::lock_guard const lock{m_mutex};
            if(m_pool.load() == nullptr)
            {
                typename TApi::MemPoolProps_t properties{};
                properties.allocType = TApi::memAllocationTypePinned;
                properties.location.type = TApi::memLocationTypeDevice;
                properties.location.id = ordinal;
                typename TApi::MemPool_t created = nullptr;
                check<TApi>(TApi::memPoolCreate(&created, &properties), "creating a memory pool");
                std::uint64_t keepAll = UINT64_MAX;
                check<TApi>(
                    TApi::memPoolSetAttribute(created, TApi::memPoolAttrReleaseThreshold, &keepAll),
                    "configuring the memory pool");
                m_pool = created;
            }
            return m_pool;
        }

        bool m_isAlone = false;
        std::mutex m_mutex;
        std::atomic<typename TApi::MemPool_t> m_pool{nullptr};
    };

    template<typename TApi>
    struct PlatformState
    {
        std::size_t deviceCount = 0;
        std::string whyNoDevice;
        std::unique_ptr<DeviceState<TApi>[]> devices;

        //! Never destroyed, so that it serves the destructors of global objects too.
        //! Hidden visibility may give each shared library its own; that is harmless, as handles point to theirs.
        ALPAKA_DETAIL_PROCESS_WIDE static PlatformState& instance()
        {
            static auto* const platform = new PlatformState;
            return *platform;
        }

        void settle() const noexcept
        {
            for(std::size_t index = 0; index != deviceCount; ++index)
                devices[index].settle();
        }

    private:
        [[gnu::cold]] PlatformState()
        {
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
