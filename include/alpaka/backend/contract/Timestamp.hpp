// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the clock behind TimedEvent.

#include <alpaka/api/host/Queue.hpp>
#include <alpaka/core/thread/Counter.hpp>

#include <memory>

namespace alpaka::detail
{
    //! The time at which a queue of `TDev` has finished the work submitted so far.
    //! By default a host task reads the host's clock.
    template<typename TDev>
    class Timestamp
    {
    public:
        explicit Timestamp(QueueStateOf<TDev>& queue) : m_event(queue.device(), true)
        {
            queue.refuseWhileRecording("enqueue of an event");
            queue.runOnHost(NonBlocking{}, [time = m_time] { *time = monotonicTime(); });
            queue.record(NonBlocking{}, m_event);
        }

        //! Waits for both.
        [[nodiscard]] double secondsSince(Timestamp const& start) const
        {
            start.m_event.wait();
            m_event.wait();
            return 1e-9 * static_cast<double>(*m_time - *start.m_time);
        }

    private:
        typename QueueStateOf<TDev>::Event m_event;
        std::shared_ptr<Nanoseconds> m_time = std::make_shared<Nanoseconds>();
    };
}
