// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Background.hpp>
#include <alpaka/core/thread/Counter.hpp>
#include <alpaka/core/thread/Fork.hpp>
#include <alpaka/core/thread/Task.hpp>
#include <alpaka/core/thread/Timeline.hpp>

#include <cstdint>
#include <mutex>
#include <utility>

namespace alpaka::detail
{
    //! A timeline with a thread of its own, which starts with the first task and sleeps while there is none.
    //! Other threads may take turns between its tasks.
    class Worker : public Timeline
    {
    public:
        [[gnu::noinline]] Worker() = default;
        [[gnu::noinline]] ~Worker() = default;
        Worker(Worker const&) = delete;
        Worker& operator=(Worker const&) = delete;

        //! `function` runs and is destroyed before its ticket finishes. What it throws goes to `failures()`.
        //! After `stop`, or once the timeline is abandoned, it is dropped instead.
        template<typename TFunction>
        Ticket post(TFunction function)
        {
            return append(newTask(std::move(function)));
        }

        //! Like `post`, for a task that it takes over. It is a template only so that a file that posts nothing does not
        //! compile it.
        template<typename TTask>
        [[gnu::noinline]] Ticket append(TTask* task)
        {
            TaskList owned; // It outlives the lock, since a task's destructor may post.
            owned.push(task);
            std::lock_guard const lock{m_mutex};
            if(m_isStopped)
                return latest();
            if(!m_isStarted)
                m_thread = startThread(&Worker::threadMain, this);
            m_isStarted = true;
            markIfSynchronous(*task);
            m_tasks.push(owned.pop());
            task->ticket = draw();
            m_posted.add();
            return task->ticket;
        }

        //! Calls `function` on the worker's thread, waits for it, and throws what it has thrown.
        template<typename TFunction>
        void call(TFunction const& function)
        {
            auto const work = [&function, context = LaunchContext::current()]
            {
                WorkerScope const scope{context};
                function();
            };
            await(post(work));
            failures().rethrow();
        }

        //! If no other task is pending, runs and deletes `task` on the calling thread and returns true.
        bool runIfIdle(Task* task)
        {
            task->ticket = drawIfIdle();
            if(task->ticket == 0)
                return false;
            markIfSynchronous(*task);
            run(task);
            return true;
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
            if(m_isStarted)
            {
                m_posted.add(); // A post without a task ends the thread.
                pthread_join(m_thread, nullptr);
            }
            if(auto const unseen = failures().unseen())
                report("a task failed, and its queue was dropped before any wait", unseen);
        }

        //! Whether the calling thread is a worker that is destroying a finished task.
        static bool callerIsReleasing()
        {
            return ThisThread::state().isReleasing;
        }

        //! A child starts a thread of its own. The tasks that were pending are the parent's to run and to destroy.
        void atFork(ForkStep step)
        {
            if(step != ForkStep::InChild)
                return;
            m_posted.restartAt(0);
            renewInChild(m_mutex);
            renewInChild(m_tasks);
            m_isStarted = false;
            m_isStopped |= !hasFinished(latest());
        }

    private:
        void markIfSynchronous(Task& task) const
        {
            task.submitter.isSynchronous = ThisThread::state().awaited == this;
        }

        Task* removeFirst()
        {
            std::lock_guard const lock{m_mutex};
            return m_tasks.pop();
        }

        [[gnu::noinline]] void run(Task* task)
        {
            Turn const turn{*this, task->ticket};
            try
            {
                FloatModeScope const floatMode{task->submitter.floatMode};
                task->run();
            }
            catch(...)
            {
                failures().capture(task->ticket, task->submitter);
            }
            bool const wasReleasing = std::exchange(ThisThread::state().isReleasing, true);
            delete task;
            ThisThread::state().isReleasing = wasReleasing;
        }

        static void* threadMain(void* erased)
        {
            auto& worker = *static_cast<Worker*>(erased);
            for(std::uint64_t served = 0;; ++served)
            {
                worker.m_posted.await(served + 1);
                Task* const task = worker.removeFirst();
                if(task == nullptr)
                    return nullptr;
                worker.run(task);
            }
        }

        Counter m_posted;
        std::mutex m_mutex;
        TaskList m_tasks;
        bool m_isStarted = false;
        bool m_isStopped = false;
        pthread_t m_thread{};
        ForkHook m_threadHook{this};
    };
}
