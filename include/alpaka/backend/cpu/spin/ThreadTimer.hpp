// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/thread/Clock.hpp>

#include <signal.h> // NOLINT(modernize-deprecated-headers): for POSIX
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace alpaka::detail::cpu
{
    //! Sends the thread that made it one signal for each `start`. It does nothing if the system has no timer to spare.
    //! It makes the system calls itself, since before glibc 2.34 their wrappers need a further library.
    class ThreadTimer
    {
    public:
        //! Debuggers pass this one on in silence, and without a handler it is ignored.
        static constexpr int signalNumber = SIGURG;

        explicit ThreadTimer(clockid_t clock)
        {
            sigevent event{};
            event.sigev_notify = SIGEV_THREAD_ID;
            event.sigev_signo = signalNumber;
            event.sigev_value.sival_ptr = this;
            event._sigev_un._tid = static_cast<pid_t>(syscall(SYS_gettid));
            syscall(SYS_timer_create, clock, &event, &m_id);
        }

        ThreadTimer(ThreadTimer const&) = delete;
        ThreadTimer& operator=(ThreadTimer const&) = delete;

        ~ThreadTimer()
        {
            syscall(SYS_timer_delete, m_id);
        }

        //! \pre `delay` is below a second.
        void start(std::chrono::nanoseconds delay) const
        {
            itimerspec const setting{{}, {0, delay.count()}};
            syscall(SYS_timer_settime, m_id, 0, &setting, nullptr);
        }

        void stop() const
        {
            start({});
        }

        [[nodiscard]] bool hasSent(siginfo_t const& info) const
        {
            return info.si_code == SI_TIMER && info.si_value.sival_ptr == this;
        }

    private:
        int m_id = -1;
    };
}
