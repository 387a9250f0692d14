// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/core/thread/Affinity.hpp>

#include <pthread.h>

#include <cstddef>
#include <cstring>

namespace alpaka::detail
{
    //! The stack size, guard size and affinity that a thread needs in order to run kernels.
    class ThreadAttributes
    {
    public:
        ThreadAttributes()
        {
            // The first thread of each block runs on this stack, and a large frame must not step over its guard.
            constexpr std::size_t stackBytes = std::size_t{8} << 20;
            pthread_attr_init(&m_native);
            if(std::size_t bytes = 0; pthread_attr_getstacksize(&m_native, &bytes) == 0 && bytes < stackBytes)
                pthread_attr_setstacksize(&m_native, stackBytes);
            pthread_attr_setguardsize(&m_native, stackBytes);
#ifdef __GLIBC__
            cpu_set_t const cpus = cpusOfProcess();
            cpu_set_t const callers = cpusOfThread(0);
            if(!CPU_EQUAL(&cpus, &callers))
                pthread_attr_setaffinity_np(&m_native, sizeof(cpus), &cpus);
#endif
        }

        ThreadAttributes(ThreadAttributes const&) = delete;
        ThreadAttributes& operator=(ThreadAttributes const&) = delete;

        ~ThreadAttributes()
        {
            pthread_attr_destroy(&m_native);
        }

        [[nodiscard]] pthread_attr_t const* native() const
        {
            return &m_native;
        }

    private:
        pthread_attr_t m_native{};
    };

    //! Starts a thread that may run on all of the process's CPUs, however its caller is bound.
    //! It is no std::thread because that cannot be given a stack size or a guard size.
    [[gnu::noinline]] inline pthread_t startThread(void* (*start)(void*), void* argument)
    {
        pthread_t thread{};
        if(pthread_create(&thread, ThreadAttributes{}.native(), start, argument) == 0)
            return thread;
        // Fall back to the defaults: a sandbox may forbid the affinity, or a limit on address space the stack.
        if(int const error = pthread_create(&thread, nullptr, start, argument); error != 0)
            fail({"alpaka: cannot start a thread: ", std::strerror(error)});
        return thread;
    }

    //! Calls `start(argument)` on a detached thread.
    inline void runInBackground(void* (*start)(void*), void* argument)
    {
        pthread_detach(startThread(start, argument));
    }
}
