// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What a queue collects, instead of running it, while a Graph is made.

#include <alpaka/api/host/memory/Allocation.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Task.hpp>
#include <alpaka/core/thread/ThisThread.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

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
            for(Held* list : {m_held, m_scratch})
                while(list != nullptr)
                    delete std::exchange(list, list->next);
        }

        [[gnu::noinline]] void hold(Owner const& owner)
        {
            if(owner->lastRecording.exchange(m_number) != m_number)
                m_held = new Held{owner, 0, m_held};
        }

        //! For new memory that later steps may use again, once nothing else holds it.
        [[gnu::noinline]] void holdScratch(Owner const& owner, std::size_t bytes)
        {
            owner->lastRecording = m_number;
            m_scratch = new Held{owner, bytes, m_scratch};
        }

        //! Scratch memory that earlier steps have finished with, or null. Steps run one after another, so they may
        //! share it.
        [[nodiscard, gnu::noinline]] Owner spareScratch(std::size_t bytes, std::size_t alignment) const
        {
            for(Held const* held = m_scratch; held != nullptr; held = held->next)
                if(held->scratchBytes >= bytes && held->owner.use_count() == 1
                   && reinterpret_cast<std::size_t>(held->owner->data()) % alignment == 0)
                    return held->owner;
            return {};
        }

        //! Stops at the first step that throws.
        void runSteps() const
        {
            for(Task* step = steps.first(); step != nullptr; step = step->next)
                step->run();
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

        ALPAKA_DETAIL_PROCESS_WIDE static std::uint64_t drawNumber()
        {
            static std::atomic<std::uint64_t> drawn{0};
            return ++drawn;
        }

        std::uint64_t m_number = drawNumber();
        Held* m_held = nullptr;
        Held* m_scratch = nullptr;
    };

    //! The part of a queue that knows whether it is recording. Only the thread that began a recording adds to it.
    class Recorder
    {
    public:
        //! The calling thread's recording in this queue, or null.
        [[nodiscard]] Recording* recording() const
        {
            auto const thread = m_recordingThread.load();
            return thread != 0 && thread == ThisThread::id() ? m_recording : nullptr;
        }

        [[nodiscard]] bool isRecording() const
        {
            return recording() != nullptr;
        }

        //! For calls that wait for the queue or look at its progress.
        void refuseWhileRecording(char const* call) const
        {
            if(isAnyThreadRecording())
                fail({"alpaka::", call, ": the queue is recording a Graph, whose work has not run; call it outside"});
        }

    protected:
        [[nodiscard]] bool isAnyThreadRecording() const
        {
            return m_recordingThread != 0;
        }

        //! Call before a submission, which would otherwise become part of another thread's graph.
        void refuseOtherThreads(char const* call) const
        {
            if(auto const thread = m_recordingThread.load(); thread != 0 && thread != ThisThread::id())
                fail(
                    {"alpaka::",
                     call,
                     ": another thread is recording a Graph in this queue; give each thread an executor of its own"});
        }

        void attach(Recording& recording)
        {
            if(std::uint64_t none = 0; !m_recordingThread.compare_exchange_strong(none, ThisThread::id()))
                fail({"alpaka::Graph: the queue is recording already; make the inner graph first, and replay it here"});
            m_recording = &recording;
        }

        void detach()
        {
            m_recordingThread = 0;
        }

    private:
        std::atomic<std::uint64_t> m_recordingThread{0};
        Recording* m_recording = nullptr;
    };
}
