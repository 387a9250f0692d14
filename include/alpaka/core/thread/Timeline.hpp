// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/core/thread/FirstFailure.hpp>

#include <atomic>
#include <cstdint>
#include <thread>

namespace alpaka::detail
{
    [[noreturn, gnu::cold]] inline void failOnOwnQueue(char const* call)
    {
        fail({"alpaka::", call, ": called by a task of the queue concerned, it would never return; call it outside"});
    }

    //! Puts tasks in one order. Each draws a ticket, and runs once the ticket before it has finished.
    class Timeline
    {
    public:
        using Ticket = std::uint64_t;

        //! Holds the timeline for the calling thread, from the ticket's turn until the end of the scope.
        class Turn
        {
        public:
            Turn(Timeline& timeline, Ticket ticket) : m_timeline(timeline)
            {
                timeline.m_finished.await(ticket - 1);
                timeline.m_runner.store(std::this_thread::get_id(), std::memory_order_relaxed);
                ++turnsHeld();
            }

            Turn(Turn const&) = delete;
            Turn& operator=(Turn const&) = delete;

            ~Turn()
            {
                --turnsHeld();
                m_timeline.m_runner.store({}, std::memory_order_relaxed);
                m_timeline.m_finished.add();
            }

        private:
            Timeline& m_timeline;
        };

        Ticket draw()
        {
            return ++m_drawn;
        }

        //! Draws a ticket only if its turn has come. 0 if not.
        Ticket drawIfIdle()
        {
            Ticket finished = m_finished.value();
            return m_drawn.compare_exchange_strong(finished, finished + 1) ? finished + 1 : 0;
        }

        //! The ticket drawn last; 0 before the first.
        [[nodiscard]] Ticket latest() const
        {
            return m_drawn;
        }

        [[nodiscard]] bool hasFinished(Ticket ticket) const
        {
            return m_finished.value() >= ticket;
        }

        //! Whether the calling thread is inside one of this timeline's tasks.
        [[nodiscard]] bool runsCaller() const
        {
            return m_runner.load(std::memory_order_relaxed) == std::this_thread::get_id();
        }

        //! Whether the calling thread is inside a task of any timeline.
        static bool callerIsInTask()
        {
            return turnsHeld() != 0;
        }

        void await(Ticket ticket)
        {
            if(hasFinished(ticket))
                return;
            if(runsCaller())
                failOnOwnQueue("wait");
            m_finished.await(ticket);
        }

        FirstFailure& failure()
        {
            return m_failure;
        }

    private:
        ALPAKA_DETAIL_PROCESS_WIDE static int& turnsHeld()
        {
            thread_local int count = 0;
            return count;
        }

        std::atomic<Ticket> m_drawn{0};
        Counter m_finished;
        std::atomic<std::thread::id> m_runner{std::thread::id{}};
        FirstFailure m_failure;
    };
}
