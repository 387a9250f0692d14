// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/core/thread/Task.hpp>

#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>

namespace alpaka::detail::gpu
{
    //! Keeps releases of memory and stream captures apart. A release queries a stream, submits to it or waits for
    //! the device, and any of these would spoil a capture; yet a buffer may be dropped at any time, on any thread.
    class Captures
    {
    public:
        //! Never destroyed, so that it serves the destructors of global objects too.
        ALPAKA_DETAIL_PROCESS_WIDE static Captures& instance()
        {
            static auto* const captures = new Captures;
            return *captures;
        }

        //! Calls `release` now, or else when the last capture ends. It must not throw.
        template<typename TRelease>
        void outside(TRelease const& release)
        {
            if(!ifNone(release))
                defer(newTask(release));
        }

        //! Calls `action` unless a capture is under way, and says whether it did. It must not throw.
        template<typename TAction>
        bool ifNone(TAction const& action)
        {
            if(!enter())
                return false;
            action();
            leave();
            return true;
        }

        //! Takes over a task, and runs it when the last capture ends.
        [[gnu::noinline]] void defer(Task* release)
        {
            std::unique_lock lock{m_mutex};
            m_deferred.push(release);
            runDeferred(lock); // the capture may have ended just now
        }

        //! Waits for the releases that are under way.
        void begin()
        {
            std::unique_lock lock{m_mutex};
            ++m_captures;
            while(m_releases != 0)
                m_noReleases.wait(lock);
        }

        void end()
        {
            std::unique_lock lock{m_mutex};
            --m_captures;
            runDeferred(lock);
        }

    private:
        [[gnu::noinline]] bool enter()
        {
            std::lock_guard const lock{m_mutex};
            m_releases += m_captures == 0 ? 1 : 0;
            return m_captures == 0;
        }

        [[gnu::noinline]] void leave()
        {
            std::lock_guard const lock{m_mutex};
            if(--m_releases == 0)
                m_noReleases.notify_all();
        }

        [[gnu::noinline]] void runDeferred(std::unique_lock<std::mutex>& lock)
        {
            while(m_captures == 0 && m_deferred.first() != nullptr)
            {
                Task* const release = m_deferred.pop();
                ++m_releases;
                lock.unlock();
                release->run();
                leave();
                delete release;
                lock.lock();
            }
        }

        std::mutex m_mutex;
        std::condition_variable m_noReleases;
        std::size_t m_captures = 0;
        std::size_t m_releases = 0;
        TaskList m_deferred;
    };
}
