// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The state of CPU queues and events.

#include <alpaka/api/host/Event.hpp>
#include <alpaka/api/host/Queue.hpp>
#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/core/thread/Timeline.hpp>
#include <alpaka/core/thread/Worker.hpp>

#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail::cpu
{
    //! A point in a queue: everything up to a ticket. Recording one costs the queue nothing.
    struct Marker
    {
        std::shared_ptr<Timeline> timeline;
        Timeline::Ticket ticket = 0;

        [[nodiscard]] bool isReached() const
        {
            return !timeline || timeline->hasFinished(ticket);
        }
    };

    template<typename TDev>
    class EventState
    {
    public:
        using Device = TDev;

        EventState(TDev const& device, bool /* busyWait */) : m_device(device)
        {
        }

        [[nodiscard]] TDev device() const
        {
            return m_device;
        }

        [[nodiscard]] Marker marker() const
        {
            std::lock_guard const lock{m_mutex};
            return m_marker;
        }

        //! Returns the ticket that the event now stands for.
        Timeline::Ticket recordIn(std::shared_ptr<Timeline> timeline)
        {
            std::lock_guard const lock{m_mutex};
            m_marker.ticket = timeline->latest();
            m_marker.timeline.swap(timeline);
            return m_marker.ticket;
        }

        [[nodiscard]] bool isComplete() const
        {
            return marker().isReached();
        }

        void wait() const
        {
            if(auto const [timeline, ticket] = marker(); timeline)
            {
                timeline->await(ticket);
                timeline->failure().rethrow(ticket);
            }
        }

    private:
        TDev m_device;
        mutable std::mutex m_mutex;
        Marker m_marker;
    };

    //! A non-blocking queue runs its tasks on its own thread, a blocking one on the threads that submit them.
    template<typename TDev>
    class QueueState : public std::enable_shared_from_this<QueueState<TDev>>
    {
    public:
        using Device = TDev;

        explicit QueueState(TDev const& device) : m_device(device)
        {
        }

        [[nodiscard]] TDev device() const
        {
            return m_device;
        }

        template<typename TFunction>
        void runOnHost(NonBlocking, TFunction function)
        {
            m_worker.post(std::move(function));
        }

        template<typename TFunction>
        void runOnHost(Blocking, TFunction function)
        {
            if(m_worker.runsCaller()) // submitted by one of our tasks, which already holds the turn
                return static_cast<void>(function());
            auto const self = this->shared_from_this(); // the task may drop the last handle
            Timeline::Turn const turn{m_worker, m_worker.draw()};
            auto consumed = std::move(function); // so that it is destroyed within the turn
            consumed();
        }

        void record(NonBlocking, EventState<TDev>& event)
        {
            event.recordIn({this->shared_from_this(), &m_worker});
        }

        void record(Blocking, EventState<TDev>& event)
        {
            auto const ticket = event.recordIn({this->shared_from_this(), &m_worker});
            if(!m_worker.runsCaller())
                m_worker.await(ticket);
        }

        template<typename TProperty>
        void waitFor(TProperty property, EventState<TDev> const& event)
        {
            auto const marker = event.marker();
            if(!marker.isReached() && marker.timeline.get() != &m_worker)
                runOnHost(property, [marker] { marker.timeline->await(marker.ticket); });
        }

        void hold(Owner const& owner)
        {
            if(owner)
                owner->lendTo(*this);
        }

        //! Holds `memory` until the work submitted so far has finished. It does not block.
        void keepUntilDone(std::shared_ptr<void> const& memory)
        {
            if(!isEmpty())
                m_worker.post([memory] {});
        }

        [[nodiscard]] bool isEmpty() const
        {
            return m_worker.hasFinished(m_worker.latest());
        }

        [[nodiscard]] bool runsCaller() const
        {
            return m_worker.runsCaller();
        }

        void drain()
        {
            m_worker.await(m_worker.latest());
        }

        void rethrowFailure()
        {
            m_worker.failure().rethrow();
        }

        void close() noexcept
        {
            m_worker.stop();
        }

    private:
        TDev m_device;
        Worker m_worker;
    };
}

namespace alpaka
{
    template<typename TDev>
    class EventGenericThreads final : public detail::EventHandle<detail::cpu::EventState<TDev>>
    {
    public:
        using EventGenericThreads::EventHandle::EventHandle;
    };

    template<typename TDev>
    class QueueGenericThreadsBlocking final : public detail::QueueHandle<detail::cpu::QueueState<TDev>, Blocking>
    {
    public:
        using QueueGenericThreadsBlocking::QueueHandle::QueueHandle;
    };

    template<typename TDev>
    class QueueGenericThreadsNonBlocking final : public detail::QueueHandle<detail::cpu::QueueState<TDev>, NonBlocking>
    {
    public:
        using QueueGenericThreadsNonBlocking::QueueHandle::QueueHandle;
    };
}
