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
    //! Each exception is kept until the thread that submitted the task waits, so that no other thread can take it away.
    //! That thread may never wait, so the first other thread that does is shown the exception too. Meanwhile the
    //! submitter's later failures are dropped, as they are usually consequences.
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

        //! Records the current exception. Call it from a catch block.
        [[gnu::cold]] void capture(std::uint64_t ticket, Submitter const& submitter) noexcept
        {
            std::exception_ptr replaced; // It outlives the lock, since its destructor is the user's code.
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

        //! Throws a failure of the tasks up to `ticket`, if the calling thread is to see one. The thread's own failure
        //! comes before another's.
        void rethrow(std::uint64_t ticket = UINT64_MAX)
        {
            if(m_hasAny)
                takeAndRethrow(ticket);
        }

        //! Returns a failure that no thread has seen, or null. \pre No task is pending.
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
            bool wasShown = false; //!< Whether a thread other than the submitter has seen it.
            Entry* next = nullptr;
        };

        //! Returns the link to the entry of `thread`, or the null link at the end if it has none.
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
                if(entry->ticket <= ticket && !entry->submitter.isSynchronous && !entry->wasShown)
                {
                    entry->wasShown = true;
                    std::rethrow_exception(entry->exception);
                }
        }

        std::atomic<bool> m_hasAny{false};
        std::mutex m_mutex;
        //! At most one entry a thread, in the order of their tickets. Task.hpp says why the list is our own.
        Entry* m_first = nullptr;
    };
}
