// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/core/thread/Timeline.hpp>

#include <cstdint>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

namespace alpaka::detail
{
    //! A timeline with a thread of its own, which starts with the first task and sleeps while there is none.
    //! Other threads may take turns between its tasks.
    class Worker : public Timeline
    {
    public:
        Worker() = default;
        Worker(Worker const&) = delete;
        Worker& operator=(Worker const&) = delete;

        //! `function` runs and is destroyed before its ticket finishes. What it throws goes to `failure()`.
        //! After `stop` it is dropped instead.
        template<typename TFunction>
        Ticket post(TFunction function)
        {
            return append<Task>(new TaskOf<TFunction>{std::move(function)});
        }

        //! Finishes all tasks, those they post included, and ends the thread.
        //! \pre Called once, before destruction, and not from a task.
        [[gnu::noinline]] void stop() noexcept
        {
            while(!m_isStopped)
            {
                await(latest());
                std::lock_guard const lock{m_mutex};
                m_isStopped = hasFinished(latest());
            }
            if(m_thread.joinable())
            {
                m_posted.add(); // with no task behind it
                m_thread.join();
            }
            if(auto const unseen = failure().take())
                report("a task failed, and its queue was dropped before any wait", unseen);
        }

        //! Whether the calling thread is a worker that is destroying a finished task.
        static bool callerIsReleasing()
        {
            return releasing();
        }

    private:
        struct Task
        {
            Task() = default;
            Task(Task const&) = delete;
            Task& operator=(Task const&) = delete;
            virtual ~Task() = default;
            virtual void run() = 0;

            Ticket ticket = 0;
            Task* next = nullptr;
        };

        template<typename TFunction>
        struct TaskOf final : Task
        {
            explicit TaskOf(TFunction&& moved) : function(std::move(moved))
            {
            }

            void run() override
            {
                function();
            }

            TFunction function;
        };

        ALPAKA_DETAIL_PROCESS_WIDE static bool& releasing()
        {
            thread_local bool flag = false;
            return flag;
        }

        //! A template only so that a file that posts nothing does not compile it.
        template<typename TTask>
        [[gnu::noinline]] Ticket append(TTask* task)
        {
            std::unique_ptr<TTask> owned{task}; // outlives the lock: a destructor may post
            std::lock_guard const lock{m_mutex};
            if(m_isStopped)
                return latest();
            if(!m_thread.joinable())
                m_thread = std::thread{[this] { serve(); }};
            (m_first == nullptr ? m_first : m_last->next) = task;
            m_last = owned.release();
            task->ticket = draw();
            m_posted.add();
            return task->ticket;
        }

        Task* removeFirst()
        {
            std::lock_guard const lock{m_mutex};
            return m_first == nullptr ? nullptr : std::exchange(m_first, m_first->next);
        }

        void serve()
        {
            for(std::uint64_t served = 0;; ++served)
            {
                m_posted.await(served + 1);
                Task* const task = removeFirst();
                if(task == nullptr)
                    return;
                Turn const turn{*this, task->ticket};
                try
                {
                    task->run();
                }
                catch(...)
                {
                    failure().capture(task->ticket);
                }
                releasing() = true;
                delete task;
                releasing() = false;
            }
        }

        Counter m_posted;
        std::mutex m_mutex;
        Task* m_first = nullptr;
        Task* m_last = nullptr;
        bool m_isStopped = false;
        std::thread m_thread;
    };
}
