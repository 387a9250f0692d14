// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/thread/Failures.hpp>

#include <cstdint>
#include <utility>

namespace alpaka::detail
{
    //! A callable of any type, as a link of a TaskList.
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

    //! Whoever is given the result owns it. A std::unique_ptr would cost every file more compile time.
    template<typename TFunction>
    Task* newTask(TFunction function)
    {
        return new TaskOf<TFunction>{std::move(function)};
    }

    //! Owns tasks, first in, first out.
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
            (m_first == nullptr ? m_first : m_last->next) = task;
            m_last = task;
        }

        //! Null if there is none.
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
