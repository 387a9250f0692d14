// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/thread/ThisThread.hpp>

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <utility>

namespace alpaka::detail
{
    //! Who submitted a task, and how.
    struct Submitter
    {
        std::uint64_t thread = ThisThread::id();
        FloatMode floatMode = currentFloatMode();
        bool isSynchronous = false; //!< The submitting call waits for the task, so a failure concerns nobody else.
    };

    //! The exceptions of a timeline's tasks, on their way to the threads that wait.
    //!
    //! Each is kept until its submitter waits, so that no other thread can take it away. The submitter may never wait,
    //! so the first other thread that does is shown it too. A thread's later failures are dropped meanwhile: they are
    //! usually consequences.
    class Failures
    {
    public:
        Failures() = default;
        Failures(Failures const&) = delete;
        Failures& operator=(Failures const&) = delete;

        [[gnu::noinline]] ~Failures()
        {
            while(m_first != nullptr)
                remove(m_first);
        }

        //! Call from a catch block.
        [[gnu::cold]] void capture(std::uint64_t ticket, Submitter const& submitter) noexcept
        {
            std::exception_ptr replaced; // outlives the lock: its destructor is the program's
            std::lock_guard const lock{m_mutex};
            if(Entry*& earlier = entryOf(submitter.thread); earlier != nullptr)
            {
                if(!earlier->wasShown)
                    return;
                replaced = remove(earlier);
            }
            // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): without memory, the failure must not pass unseen
            entryOf(submitter.thread) = new Entry{std::current_exception(), ticket, submitter};
            m_hasAny = true;
        }

        //! Throws what the calling thread is to see of the tasks up to `ticket`: its own failure before another's.
        void rethrow(std::uint64_t ticket = UINT64_MAX)
        {
            if(m_hasAny)
                takeAndRethrow(ticket);
        }

        //! A failure that no thread has seen; null if there is none. \pre No task is left.
        [[nodiscard]] std::exception_ptr unseen() const
        {
            for(Entry const* entry = m_first; entry != nullptr; entry = entry->next)
                if(!entry->wasShown)
                    return entry->exception;
            return nullptr;
        }

    private:
        struct Entry
        {
            std::exception_ptr exception;
            std::uint64_t ticket;
            Submitter submitter;
            bool wasShown = false; //!< To another thread.
            Entry* next = nullptr;
        };

        //! The null link at the end, if the thread has none.
        Entry*& entryOf(std::uint64_t thread)
        {
            Entry** link = &m_first;
            while(*link != nullptr && (*link)->submitter.thread != thread)
                link = &(*link)->next;
            return *link;
        }

        std::exception_ptr remove(Entry*& link)
        {
            auto exception = std::move(link->exception);
            delete std::exchange(link, link->next);
            m_hasAny = m_first != nullptr;
            return exception;
        }

        [[gnu::cold]] void takeAndRethrow(std::uint64_t ticket)
        {
            std::lock_guard const lock{m_mutex};
            if(Entry*& own = entryOf(ThisThread::id()); own != nullptr && own->ticket <= ticket)
                std::rethrow_exception(remove(own));
            for(Entry* entry = m_first; entry != nullptr; entry = entry->next)
                if(entry->ticket <= ticket && !entry->submitter.isSynchronous && !std::exchange(entry->wasShown, true))
                    std::rethrow_exception(entry->exception);
        }

        std::atomic<bool> m_hasAny{false};
        std::mutex m_mutex;
        Entry* m_first = nullptr; //!< In the order of their tickets; one at most for each thread.
    };
}
