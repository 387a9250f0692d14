// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! GPU queues and events: a stream and an event of the vendor's runtime.

#include <alpaka/api/host/Event.hpp>
#include <alpaka/api/host/Queue.hpp>
#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/backend/gpu/Check.hpp>
#include <alpaka/backend/gpu/Device.hpp>
#include <alpaka/backend/gpu/HostTasks.hpp>

#include <memory>
#include <mutex>
#include <type_traits>
#include <utility>

namespace alpaka::detail::gpu
{
    template<typename TApi>
    class EventState
    {
    public:
        using Device = DevUniformCudaHipRt<TApi>;

        EventState(Device const& device, bool busyWait) : m_device(device)
        {
            stateOf(device).select();
            unsigned const flags = TApi::eventDisableTiming | (busyWait ? 0U : TApi::eventBlockingSync);
            check<TApi>(TApi::eventCreateWithFlags(&m_event, flags), "creating an event");
        }

        EventState(EventState const&) = delete;
        EventState& operator=(EventState const&) = delete;

        ~EventState()
        {
            stateOf(m_device).selectQuietly();
            checkQuietly<TApi>(TApi::eventDestroy(m_event), "destroying an event");
        }

        [[nodiscard]] Device device() const
        {
            return m_device;
        }

        [[nodiscard]] typename TApi::Event_t native() const
        {
            return m_event;
        }

        void recordIn(QueueState<TApi>& queue)
        {
            if(queue.device() != m_device)
                fail(
                    {"alpaka::enqueue: the event is of device ",
                     m_device.getNativeHandle(),
                     " and the queue of device ",
                     queue.device().getNativeHandle(),
                     "; make the event on the queue's device"});
            check<TApi>(TApi::eventRecord(m_event, queue.open("enqueue")), "recording an event");
            std::lock_guard const lock{m_mutex};
            m_queue = queue.weak_from_this();
        }

        [[nodiscard]] bool isComplete() const
        {
            stateOf(m_device).select();
            return isReady<TApi>(TApi::eventQuery(m_event), "isComplete");
        }

        void wait() const
        {
            auto const queue = recordedIn();
            if(queue && queue->hostTasks().isRunner() && !isComplete())
                failOnOwnQueue("wait");
            stateOf(m_device).select();
            check<TApi>(TApi::eventSynchronize(m_event), "waiting for an event");
            if(queue)
                queue->rethrowFailure();
        }

    private:
        std::shared_ptr<QueueState<TApi>> recordedIn() const
        {
            std::lock_guard const lock{m_mutex};
            return m_queue.lock();
        }

        Device m_device;
        typename TApi::Event_t m_event = nullptr;
        mutable std::mutex m_mutex;
        std::weak_ptr<QueueState<TApi>> m_queue;
    };

    //! A vendor's table may name a faster way to launch than its runtime's.
    template<typename TApi>
    struct ShortcutOf
    {
        static bool launch(auto const&...)
        {
            return false;
        }
    };

    template<typename TApi>
    requires requires { typename TApi::Shortcut; }
    struct ShortcutOf<TApi> : TApi::Shortcut
    {
    };

    template<typename TApi>
    class QueueState : public std::enable_shared_from_this<QueueState<TApi>>
    {
    public:
        using Device = DevUniformCudaHipRt<TApi>;
        using Stream = typename TApi::Stream_t;

        explicit QueueState(Device const& device) : m_device(device)
        {
            stateOf(device).select();
            check<TApi>(TApi::streamCreateWithFlags(&m_stream, TApi::streamNonBlocking), "creating a queue");
            stateOf(device).hasHadQueue = true;
        }

        explicit QueueState(Stream borrowed) : m_device(deviceOf(borrowed)), m_stream(borrowed), m_ownsStream(false)
        {
            stateOf(m_device).hasHadQueue = true;
        }

        QueueState(QueueState const&) = delete;
        QueueState& operator=(QueueState const&) = delete;

        ~QueueState()
        {
            if(!m_ownsStream)
                return;
            stateOf(m_device).selectQuietly();
            checkQuietly<TApi>(TApi::streamDestroy(m_stream), "destroying a queue");
        }

        // clang-format off
        [[nodiscard]] Device device() const { return m_device; }
        [[nodiscard]] Stream native() const { return m_stream; }
        [[nodiscard]] HostTasks& hostTasks() { return m_hostTasks; }
        [[nodiscard]] ShortcutOf<TApi>& shortcut() { return m_shortcut; }
        void rethrowFailure() { m_hostTasks.rethrowFailure(); }

        // clang-format on

        //! A host task of any queue counts: it may hold the one thread on which the runtime starts ours.
        [[nodiscard]] bool runsCaller() const
        {
            return HostTasks::current() != nullptr || m_hostTasks.isJanitor();
        }

        //! The stream, ready for `call` to submit to it. Every submission starts here, and ends in `finish`.
        Stream open(char const* call)
        {
            // The runtime may block in any submission until earlier work is done.
            if(m_hostTasks.isRunner())
                failOnOwnQueue(call);
            stateOf(m_device).select();
            return m_stream;
        }

        static void finish(NonBlocking)
        {
        }

        void finish(Blocking)
        {
            drain();
            rethrowFailure();
        }

        template<typename TProperty, typename TFunction>
        void runOnHost(TProperty property, TFunction function)
        {
            auto pending = std::make_unique<Pending<TFunction>>(m_hostTasks, std::move(function));
            // Unlike a host function, a callback exists in every HIP release, and also runs after a device error.
            check<TApi>(
                TApi::streamAddCallback(
                    open("enqueue"), &Pending<TFunction>::arrive, static_cast<void*>(pending.get()), 0U),
                "enqueueing a host task");
            static_cast<void>(pending.release());
            finish(property);
        }

        template<typename TProperty>
        void record(TProperty property, EventState<TApi>& event)
        {
            event.recordIn(*this);
            finish(property);
        }

        template<typename TProperty>
        void waitFor(TProperty property, EventState<TApi> const& event)
        {
            check<TApi>(TApi::streamWaitEvent(open("wait"), event.native(), 0U), "making a queue wait for an event");
            finish(property);
        }

        void hold(Owner const& owner)
        {
            if(owner)
                owner->lendTo(*this);
        }

        [[nodiscard]] bool isEmpty() const
        {
            stateOf(m_device).select();
            return isReady<TApi>(TApi::streamQuery(m_stream), "empty");
        }

        void drain()
        {
            check<TApi>(TApi::streamSynchronize(open("wait")), "waiting for a queue");
            m_hostTasks.awaitReleases();
        }

        void close() noexcept
        {
            stateOf(m_device).selectQuietly();
            checkQuietly<TApi>(TApi::streamSynchronize(m_stream), "finishing a dropped queue's work");
            m_hostTasks.stop();
        }

        //! Holds `memory` until the work submitted so far has finished. It does not block.
        void keepUntilDone(std::shared_ptr<void> const& memory) noexcept
        {
            stateOf(m_device).selectQuietly();
            if(TApi::streamQuery(m_stream) != TApi::errorNotReady)
                return;
            try
            {
                auto const done = std::make_shared<EventState<TApi>>(m_device, false);
                check<TApi>(TApi::eventRecord(done->native(), m_stream), "recording an event");
                auto const awaitDone = [done]
                {
                    stateOf(done->device()).selectQuietly();
                    static_cast<void>(TApi::eventSynchronize(done->native()));
                };
                m_hostTasks.release(memory, awaitDone);
            }
            catch(...)
            {
                report("a buffer's release cannot be deferred", std::current_exception());
                static_cast<void>(TApi::streamSynchronize(m_stream));
            }
        }

    private:
        static Device deviceOf(Stream stream)
        {
            int ordinal = 0;
            check<TApi>(TApi::streamDevice(stream, &ordinal), "finding a stream's device");
            return getDevByIdx(Platform<Device>{}, static_cast<std::size_t>(ordinal));
        }

        template<typename TFunction>
        struct Pending
        {
            Pending(HostTasks& owner, TFunction&& moved) : tasks(owner), function(std::move(moved))
            {
                ++HostTasks::pending();
            }

            Pending(Pending const&) = delete;
            Pending& operator=(Pending const&) = delete;

            ~Pending()
            {
                --HostTasks::pending();
            }

            //! After a device error the data that the task expects never arrived; the next wait reports that error.
            void operator()()
            {
                if(!deviceFailed)
                    function();
            }

            static void arrive(Stream, typename TApi::Error_t status, void* erased) noexcept
            {
                std::unique_ptr<Pending> self{static_cast<Pending*>(erased)};
                self->deviceFailed = status != TApi::success;
                HostTasks& hostTasks = self->tasks;
                hostTasks.run(std::move(self));
            }

            HostTasks& tasks;
            TFunction function;
            bool deviceFailed = false;
        };

        Device m_device;
        Stream m_stream = nullptr;
        bool m_ownsStream = true;
        HostTasks m_hostTasks;
        ShortcutOf<TApi> m_shortcut;
    };
}

namespace alpaka
{
    template<typename TApi>
    class EventUniformCudaHipRt final : public detail::EventHandle<detail::gpu::EventState<TApi>>
    {
    public:
        using EventUniformCudaHipRt::EventHandle::EventHandle;
    };

    template<typename TApi>
    class QueueUniformCudaHipRtBlocking final : public detail::QueueHandle<detail::gpu::QueueState<TApi>, Blocking>
    {
    public:
        using QueueUniformCudaHipRtBlocking::QueueHandle::QueueHandle;
    };

    template<typename TApi>
    class QueueUniformCudaHipRtNonBlocking final
        : public detail::QueueHandle<detail::gpu::QueueState<TApi>, NonBlocking>
    {
    public:
        using QueueUniformCudaHipRtNonBlocking::QueueHandle::QueueHandle;
    };
}
