// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/thread/Failures.hpp>

#include <cstdint>
#include <utility>

namespace alpaka::detail
{
    //! A callable of any type that is also a node of a TaskList. Unlike a std::function, it may be move-only.
    struct Task
    {
        Task() = default;
        Task(Task const&) = delete;
        Task& operator=(Task const&) = delete;
        virtual ~Task() = default;
        virtual void run() = 0;

        Submitter submitter;
        std::uint64_t ticket = 0;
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

    //! The caller owns the result, and hands it on to a TaskList or a Worker.
    template<typename TFunction>
    Task* newTask(TFunction function)
    {
        return new TaskOf<TFunction>{std::move(function)};
    }

    //! Owns tasks, first in, first out. Adding one neither allocates nor throws, so code that releases memory can do
    //! it.
    //! Standard containers for this list, Failures and ForkHook would also add 8% to the compile time of a short
    //! program.
    class TaskList
    {
    public:
        TaskList() = default;
        TaskList(TaskList const&) = delete;
        TaskList& operator=(TaskList const&) = delete;

        [[gnu::noinline]] ~TaskList()
        {
            while(m_first != nullptr)
                delete pop();
        }

        [[nodiscard]] Task* first() const
        {
            return m_first;
        }

        void push(Task* task)
        {
            if(m_first == nullptr)
                m_first = task;
            else
                m_last->next = task;
            m_last = task;
        }

        //! Removes the first task, which the caller then owns. Returns null if there is none.
        Task* pop()
        {
            Task* const task = m_first;
            if(task != nullptr)
            {
                m_first = task->next;
                task->next = nullptr;
            }
            return task;
        }

    private:
        Task* m_first = nullptr;
        Task* m_last = nullptr;
    };
}
