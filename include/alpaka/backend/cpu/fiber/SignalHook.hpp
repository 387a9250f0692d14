// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <pthread.h>
#include <signal.h> // NOLINT(modernize-deprecated-headers): for POSIX

#include <memory>

namespace alpaka::detail::cpu
{
    //! A signal handler that runs before the program's own, and has a `TState` for each system thread that asks for
    //! one. A state outlives its thread's `thread_local` objects. It is kept under a pthread key, since a thread's
    //! first use of a `thread_local` may allocate, which a handler must not.
    template<typename TState>
    class SignalHook
    {
    public:
        void install(int number, void (*handler)(int, siginfo_t*, void*), int flags)
        {
            m_hasKey = pthread_key_create(&m_key, [](void* state) { delete static_cast<TState*>(state); }) == 0;
            if(!m_hasKey)
                return;
            sigaction(number, nullptr, &m_previous);
            struct sigaction action = m_previous;
            action.sa_sigaction = handler;
            action.sa_flags |= SA_SIGINFO | flags;
            sigaction(number, &action, nullptr);
        }

        //! Returns the calling thread's state, or null.
        [[nodiscard]] TState* state() const
        {
            return m_hasKey ? static_cast<TState*>(pthread_getspecific(m_key)) : nullptr;
        }

        //! Returns null if the system has no room for a state.
        TState* ensureState()
        {
            if(TState* const known = state(); known != nullptr || !m_hasKey)
                return known;
            auto made = std::make_unique<TState>();
            return pthread_setspecific(m_key, made.get()) == 0 ? made.release() : nullptr;
        }

        //! Calls the program's own handler. Returns false if it has none.
        bool passOn(int number, siginfo_t* info, void* context) const
        {
            if(m_previous.sa_handler == SIG_DFL || m_previous.sa_handler == SIG_IGN)
                return false;
            if((m_previous.sa_flags & SA_SIGINFO) != 0)
                m_previous.sa_sigaction(number, info, context);
            else
                m_previous.sa_handler(number);
            return true;
        }

        void uninstall(int number) const
        {
            sigaction(number, &m_previous, nullptr);
        }

    private:
        struct sigaction m_previous = {};
        pthread_key_t m_key{};
        bool m_hasKey = false;
    };
}
