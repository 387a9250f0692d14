// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What a queue collects, instead of running it, while a Graph is made.

#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Task.hpp>

#include <atomic>
#include <cstddef>
#include <mutex>

namespace alpaka::detail
{
    //! The steps of a graph, and the memory that they use.
    class Recording
    {
    public:
        Recording() = default;
        Recording(Recording const&) = delete;
        Recording& operator=(Recording const&) = delete;

        [[gnu::noinline]] ~Recording()
        {
            while(Held const* const held = m_held)
            {
                m_held = held->next;
                delete held;
            }
        }

        //! `scratchBytes` is the size of memory that later steps may use again, once nothing else holds it.
        [[gnu::noinline]] void hold(Owner const& owner, std::size_t scratchBytes = 0)
        {
            for(Held* held = m_held; held != nullptr; held = held->next)
                if(held->owner.get() == owner.get())
                {
                    held->scratchBytes |= scratchBytes;
                    return;
                }
            m_held = new Held{owner, scratchBytes, m_held};
        }

        //! Null if there is none. Steps run one after another, so they may share it.
        [[nodiscard, gnu::noinline]] Owner spareScratch(std::size_t bytes, std::size_t alignment) const
        {
            for(Held const* held = m_held; held != nullptr; held = held->next)
                if(bytes != 0 && held->scratchBytes >= bytes && held->owner.use_count() == 1
                   && reinterpret_cast<std::size_t>(held->owner->data()) % alignment == 0)
                    return held->owner;
            return {};
        }

        TaskList steps;
        bool hasCallables = false; //!< Whether a step is a program's own, rather than a kernel or a copy.

    private:
        struct Held
        {
            Owner owner;
            std::size_t scratchBytes;
            Held* next;
        };

        Held* m_held = nullptr;
    };

    //! The part of a queue that knows whether it is recording.
    class Recorder
    {
    public:
        [[nodiscard]] bool isRecording() const
        {
            return m_recording.load(std::memory_order_relaxed) != nullptr;
        }

        //! For calls that wait for the queue or look at its progress.
        void refuseWhileRecording(char const* call) const
        {
            if(isRecording())
                fail({"alpaka::", call, ": the queue is recording a Graph, whose work has not run; call it outside"});
        }

        //! Calls `change(recording)` under a lock. False if there is no recording.
        template<typename TChange>
        bool withRecording(TChange const& change)
        {
            if(!isRecording())
                return false;
            std::lock_guard const lock{m_mutex};
            Recording* const recording = m_recording.load(std::memory_order_relaxed);
            if(recording != nullptr)
                change(*recording);
            return recording != nullptr;
        }

    protected:
        void attach(Recording& recording)
        {
            std::lock_guard const lock{m_mutex};
            if(isRecording())
                fail({"alpaka::Graph: the queue is recording already; make the inner graph first, and replay it here"});
            m_recording = &recording;
        }

        void detach()
        {
            std::lock_guard const lock{m_mutex};
            m_recording = nullptr;
        }

    private:
        std::mutex m_mutex;
        std::atomic<Recording*> m_recording{nullptr};
    };
}
