// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the library knows about the calling thread, and what of that passes to the threads that work for it.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/thread/FloatMode.hpp>

#include <atomic>
#include <cstdint>
#include <utility>

namespace alpaka::detail
{
    class Timeline;

    //! A task that is running. `outer` is the one that it runs within, if any.
    struct RunningTask
    {
        Timeline const* timeline;
        RunningTask const* outer;
    };

    struct ThisThread
    {
        ALPAKA_DETAIL_PROCESS_WIDE static ThisThread& state()
        {
            thread_local ThisThread own;
            return own;
        }

        //! Returns a number that is not 0 and, unlike a std::thread::id, was never that of an earlier thread.
        ALPAKA_DETAIL_PROCESS_WIDE static std::uint64_t id()
        {
            static std::atomic<std::uint64_t> count{0};
            thread_local std::uint64_t own = 0;
            if(own == 0)
                own = ++count;
            return own;
        }

        RunningTask const* task = nullptr; //!< The innermost task that this thread runs, or helps to run.
        Timeline const* awaited = nullptr; //!< See Timeline::SynchronousCall.
        bool isReleasing = false; //!< Whether this thread is destroying a finished task.
    };

    //! What the workers of a launch take over from the thread that launches.
    struct LaunchContext
    {
        RunningTask const* task = nullptr;
        FloatMode floatMode{};

        static LaunchContext current()
        {
            return {ThisThread::state().task, currentFloatMode()};
        }
    };

    //! Makes the calling thread a worker of a launch until the end of the scope.
    class WorkerScope
    {
    public:
        explicit WorkerScope(LaunchContext context)
            : m_floatMode(context.floatMode)
            , m_ownTask(std::exchange(ThisThread::state().task, context.task))
        {
        }

        WorkerScope(WorkerScope const&) = delete;
        WorkerScope& operator=(WorkerScope const&) = delete;

        ~WorkerScope()
        {
            ThisThread::state().task = m_ownTask;
        }

    private:
        FloatModeScope m_floatMode;
        RunningTask const* m_ownTask;
    };
}
