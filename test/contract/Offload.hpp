// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A whole back end that supplies what the contract requires, and leaves everything else to the defaults.
//! To the library, its device is neither the host nor a GPU. One thread of each queue plays that device, and runs
//! kernels with the parts of the CPU back end, in warps of 16 lanes.

#include <alpaka/api/host/memory/Buffer.hpp>
#include <alpaka/api/host/memory/Tasks.hpp>
#include <alpaka/backend/contract/BackEnd.hpp>
#include <alpaka/backend/contract/QueueDefaults.hpp>
#include <alpaka/backend/cpu/Accelerator.hpp>
#include <alpaka/backend/cpu/threads/Simt.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

namespace offload
{
    namespace detail = alpaka::detail;

    struct Tag : alpaka::InterfaceTag
    {
        static std::string get_name()
        {
            return "TagOffload";
        }
    };

    class EventState;
    class QueueState;
    struct Device;

    struct Platform : alpaka::interface::Implements<alpaka::ConceptPlatform, Platform>
    {
        using DevType = Device;
        using PlatformType = Platform;
    };

    struct Device : alpaka::interface::Implements<alpaka::ConceptDev, Device>
    {
        using DevType = Device;
        using PlatformType = Platform;
        using EventType = detail::EventHandle<EventState>;
        using BlockingQueue = detail::QueueHandle<QueueState, alpaka::Blocking>;
        using NonBlockingQueue = detail::QueueHandle<QueueState, alpaka::NonBlocking>;

        template<typename TElem, typename TDim, typename TIdx>
        using BufType = detail::Buffer<Device, TElem, TDim, TIdx>;

        template<typename TElem, typename TDim, typename TIdx>
        using ConstBufType = detail::Buffer<Device, TElem const, TDim, TIdx>;

        [[nodiscard]] int getNativeHandle() const
        {
            return ordinal;
        }

        friend bool operator==(Device const& a, Device const& b)
        {
            return a.ordinal == b.ordinal;
        }

        int ordinal = 0;
    };

    //! A number of tasks in a queue's timeline.
    struct Point
    {
        void await() const
        {
            if(timeline)
                timeline->await(ticket);
        }

        std::shared_ptr<detail::Timeline> timeline;
        detail::Timeline::Ticket ticket = 0;
    };

    class EventState
    {
    public:
        using Device = offload::Device;

        EventState(Device const& /* device */, bool /* busyWait */)
        {
        }

        static Device device()
        {
            return {};
        }

        void standFor(Point point)
        {
            std::lock_guard const lock{m_mutex};
            m_point = std::move(point);
        }

        [[nodiscard]] Point point() const
        {
            std::lock_guard const lock{m_mutex};
            return m_point;
        }

        [[nodiscard]] bool isComplete() const
        {
            auto const [timeline, ticket] = point();
            return !timeline || timeline->hasFinished(ticket);
        }

        void wait() const
        {
            auto const recorded = point();
            recorded.await();
            if(recorded.timeline)
                recorded.timeline->failures().rethrow(recorded.ticket);
        }

    private:
        mutable std::mutex m_mutex;
        Point m_point;
    };

    class QueueState : public detail::QueueDefaults<QueueState>
    {
    public:
        using Device = offload::Device;
        using Event = EventState;

        explicit QueueState(Device const& /* device */)
        {
        }

        static Device device()
        {
            return {};
        }

        template<typename TProperty, typename TFunction>
        void runOnHost(TProperty property, TFunction function)
        {
            // A graph submits the same function at every replay.
            auto const shared = std::make_shared<TFunction>(std::move(function));
            submitOrRecord("enqueue", [this, shared] { m_worker.post([shared] { (*shared)(); }); });
            finish(property);
        }

        template<typename TProperty>
        void record(TProperty property, Event& event)
        {
            refuseWhileRecording("enqueue of an event");
            event.standFor({{shared_from_this(), &m_worker}, m_worker.latest()});
            finish(property);
        }

        template<typename TProperty>
        void waitFor(TProperty property, Event const& event)
        {
            refuseWhileRecording("wait");
            runOnHost(property, [point = event.point()] { point.await(); });
        }

        [[nodiscard]] bool isEmpty() const
        {
            refuseWhileRecording("empty");
            return m_worker.hasFinished(m_worker.latest());
        }

        void drain()
        {
            refuseWhileRecording("wait");
            m_worker.await(m_worker.latest());
        }

        void awaitSubmitted() noexcept
        {
            m_worker.await(m_worker.latest());
        }

        void rethrowFailure()
        {
            m_worker.failures().rethrow();
        }

        void keepUntilDone(detail::DroppedMemory const& dropped)
        {
            m_worker.post([memory = dropped.pending()] {});
        }

        [[nodiscard]] detail::Timeline const& hostTimeline() const
        {
            return m_worker;
        }

        [[nodiscard]] bool runsCaller() const
        {
            return m_worker.runsCaller();
        }

        void close() noexcept
        {
            m_worker.stop();
        }

    private:
        static void finish(alpaka::NonBlocking)
        {
        }

        void finish(alpaka::Blocking)
        {
            drain();
            rethrowFailure();
        }

        detail::Worker m_worker;
    };

    using Threads = detail::cpu::Simt<16>;

    //! It has no cooperative launch.
    struct Launcher
    {
        static constexpr bool isSingleThread = false;
        static constexpr std::uint64_t maxThreads = 256;
        static constexpr std::size_t maxSharedBytes = 32 << 10;

        static detail::LaunchLimits limits(Device const&)
        {
            return {{1000, 3, 2, 1}, {maxThreads, maxThreads, 64, 1}, maxThreads, maxSharedBytes};
        }

        static detail::Capacity capacity(Device const&)
        {
            return {2, maxThreads, false};
        }

        static detail::FastBlock fastBlock(Device const&, std::uint64_t /* gridThreads */)
        {
            return {64, 16};
        }

        template<typename TTask>
        static alpaka::KernelFunctionAttributes attributes(Device const&)
        {
            return {.maxDynamicSharedSizeBytes = maxSharedBytes, .maxThreadsPerBlock = maxThreads};
        }

        template<typename TTask>
        static int maxActiveBlocks(Device const&, std::uint64_t /* threads */, std::size_t /* sharedBytes */)
        {
            return 0;
        }

        //! The last block runs first, as the default ExecutionModel allows.
        template<typename TQueue, typename TTask>
        static void launch(TQueue& queue, TTask const& task, std::size_t sharedBytes)
        {
            auto const runGrid = [grid = detail::cpu::Launch<TTask>{task, maxSharedBytes, sharedBytes, nullptr}]
            {
                for(auto end = detail::volumeOf(grid.task.workDiv.m_gridBlockExtent); end != 0; --end)
                    Threads::run<typename TTask::AccType>(grid, {end - 1, end});
            };
            detail::backEndOf(queue).runOnHost(typename TQueue::Property{}, runGrid);
        }
    };

    template<typename TDim, typename TIdx>
    struct Acc : detail::cpu::Accelerator<Acc<TDim, TIdx>, Tag, TDim, TIdx, detail::cpu::SerialBlocks, Threads>
    {
        using DevType = Device;
        using PlatformType = Platform;
        using Launcher = offload::Launcher;

        using Acc::Accelerator::Accelerator;
    };
}

template<typename TDim, typename TIdx>
struct alpaka::trait::TagToAcc<offload::Tag, TDim, TIdx> : std::type_identity<offload::Acc<TDim, TIdx>>
{
};

template<>
struct alpaka::detail::PlatformOps<offload::Platform>
{
    // clang-format off
    static std::size_t deviceCount() { return 1; }
    static std::string deviceCountError() { return {}; }
    static offload::Device device(std::size_t /* index */) { return {}; }
    // clang-format on
};

template<>
struct alpaka::detail::DeviceOps<offload::Device>
{
    using Device = offload::Device;
    static constexpr bool isHost = false;

    // clang-format off
    static std::string name(Device const&) { return "offload"; }
    static std::size_t memoryBytes(Device const&) { return std::size_t{1} << 30U; }
    static std::size_t freeMemoryBytes(Device const& device) { return memoryBytes(device); }
    static std::size_t warpSize(Device const&) { return 16; }
    static void synchronize(Device const&) {}
    static void reset(Device const&) {}
    // clang-format on

    static QueueRegistry<offload::QueueState>& queues(Device const&)
    {
        static auto* const registry = new QueueRegistry<offload::QueueState>;
        return *registry;
    }
};

template<>
struct alpaka::detail::MemoryOps<offload::Device>
{
    using Device = offload::Device;

    static std::size_t rowPitch(std::size_t rowBytes, std::size_t elementBytes)
    {
        return rowBytes + elementBytes;
    }

    //! New memory holds no zeros, on which an algorithm might otherwise count unnoticed.
    static Owner allocateMapped(std::size_t bytes, std::size_t alignment)
    {
        std::align_val_t const aligned{max<std::size_t>(alignment, 256)};
        void* const memory = std::memset(operator new(bytes, aligned), 0xa5, bytes);
        return Owner{std::shared_ptr<void>{memory, [aligned](void* done) { operator delete(done, aligned); }}};
    }

    static Owner allocateManaged(std::size_t bytes, std::size_t alignment)
    {
        return allocateMapped(bytes, alignment);
    }

    static Owner allocate(Device const&, std::size_t bytes, std::size_t alignment)
    {
        return allocateMapped(bytes, alignment);
    }

    static Owner allocateInOrder(auto const& queue, std::size_t bytes, std::size_t alignment)
    {
        auto owner = allocateMapped(bytes, alignment);
        backEndOf(queue).hold(owner);
        return owner;
    }

    static void* globalAddress(Device const&, void* variable)
    {
        return variable;
    }

    static void* deviceAddress(Device const&, void const* host)
    {
        return const_cast<void*>(host);
    }

    static void copy(auto& queue, auto const& region)
    {
        transfer(queue, region, Copy{});
    }

    static void set(auto& queue, auto const& region, std::uint8_t byte)
    {
        transfer(queue, region, Set{byte});
    }

    template<typename TElem>
    static void fill(auto& queue, auto const& region, TElem const& value)
    {
        transfer(queue, region, Fill<TElem>{value});
    }

private:
    template<typename TQueue>
    static void transfer(TQueue& queue, auto const& region, auto const& operation)
    {
        auto const run = [region, operation]
        { region.forEachPart(0, [&](char* to, char const* from) { operation.onHost(to, from, region.runBytes); }); };
        backEndOf(queue).hold(region.targetOwner);
        backEndOf(queue).hold(region.sourceOwner);
        backEndOf(queue).runOnHost(typename TQueue::Property{}, run);
    }
};

static_assert(alpaka::detail::contract::holdsIfEnabled<offload::Tag>);
