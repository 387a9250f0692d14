// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/core/thread/Failures.hpp>
#include <alpaka/core/thread/Fork.hpp>
#include <alpaka/core/thread/ThisThread.hpp>

#include <atomic>
#include <cstdint>
#include <utility>

namespace alpaka::detail
{
    [[noreturn, gnu::cold]] inline void failOnOwnQueue(char const* call)
    {
        fail({"alpaka::", call, ": called by a task of the queue concerned, it would never return; call it outside"});
    }

    //! Puts tasks in one order, like a ticket lock: each task draws a ticket, and runs once the previous ticket has
    //! finished.
    class Timeline
    {
    public:
        using Ticket = std::uint64_t;

        //! Waits for the ticket's turn, and holds the timeline for the calling thread until the end of the scope.
        class Turn
        {
        public:
            Turn(Timeline& timeline, Ticket ticket) : m_timeline(timeline), m_task{&timeline, ThisThread::state().task}
            {
                timeline.requireAlive();
                timeline.m_finished.await(ticket - 1);
                ThisThread::state().task = &m_task;
            }

            Turn(Turn const&) = delete;
            Turn& operator=(Turn const&) = delete;

            ~Turn()
            {
                ThisThread::state().task = m_task.outer;
                m_timeline.m_finished.add();
            }

        private:
            Timeline& m_timeline;
            RunningTask m_task;
        };

        //! The scope of a call that submits tasks and waits for them. What they throw reaches only the calling thread.
        //! If the wait could never end, the constructor throws, before any task refers to the caller's memory.
        class SynchronousCall
        {
        public:
            SynchronousCall(Timeline const& timeline, char const* call) : m_outer(ThisThread::state().awaited)
            {
                if(timeline.runsCaller())
                    failOnOwnQueue(call);
                ThisThread::state().awaited = &timeline;
            }

            SynchronousCall(SynchronousCall const&) = delete;
            SynchronousCall& operator=(SynchronousCall const&) = delete;

            ~SynchronousCall()
            {
                ThisThread::state().awaited = m_outer;
            }

        private:
            Timeline const* m_outer;
        };

        Ticket draw()
        {
            return ++m_drawn;
        }

        //! Draws a ticket only if no other is pending. Otherwise it returns 0.
        Ticket drawIfIdle()
        {
            Ticket finished = m_finished.value();
            return m_drawn.compare_exchange_strong(finished, finished + 1) ? finished + 1 : 0;
        }

        //! Returns the ticket that was drawn last, or 0 before the first.
        [[nodiscard]] Ticket latest() const
        {
            return m_drawn;
        }

        [[nodiscard]] bool hasFinished(Ticket ticket) const
        {
            return m_finished.value() >= ticket;
        }

        //! Whether the calling thread is inside one of this timeline's tasks, or works for one.
        [[nodiscard]] bool runsCaller() const
        {
            for(RunningTask const* task = ThisThread::state().task; task != nullptr; task = task->outer)
                if(task->timeline == this)
                    return true;
            return false;
        }

        //! Whether the calling thread is inside a task of any timeline, or works for one.
        static bool callerIsInTask()
        {
            return ThisThread::state().task != nullptr;
        }

        void await(Ticket ticket)
        {
            if(!hasFinished(ticket))
                awaitPending(ticket);
        }

        Failures& failures()
        {
            return m_failures;
        }

        //! Whether this is a forked child, and tasks were pending at the fork. Here they will never finish.
        [[nodiscard]] bool isAbandoned() const
        {
            return m_isAbandoned;
        }

        void requireAlive() const
        {
            if(m_isAbandoned)
                fail({"alpaka: this queue was busy when the process forked; wait for it first, or make a new one"});
        }

        void atFork(ForkStep step)
        {
            if(step != ForkStep::InChild)
                return;
            m_finished.restartAt(m_finished.value());
            m_isAbandoned = !hasFinished(latest());
        }

    private:
        [[gnu::noinline]] void awaitPending(Ticket ticket)
        {
            if(runsCaller())
                failOnOwnQueue("wait");
            requireAlive();
            m_finished.await(ticket);
        }

        std::atomic<Ticket> m_drawn{0};
        Counter m_finished;
        Failures m_failures;
        bool m_isAbandoned = false;
        ForkHook m_forkHook{this};
    };
}
