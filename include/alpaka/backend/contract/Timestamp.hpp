// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the clock behind TimedEvent.

#include <alpaka/api/host/Queue.hpp>
#include <alpaka/core/thread/Clock.hpp>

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
            queue.runOnHost(NonBlocking{}, [time = m_time] { *time = Clock::now(); });
            queue.record(NonBlocking{}, m_event);
        }

        //! Waits for both.
        [[nodiscard]] double secondsSince(Timestamp const& start) const
        {
            start.m_event.wait();
            m_event.wait();
            return std::chrono::duration<double>{*m_time - *start.m_time}.count();
        }

    private:
        typename QueueStateOf<TDev>::Event m_event;
        std::shared_ptr<Clock::time_point> m_time = std::make_shared<Clock::time_point>();
    };
}
