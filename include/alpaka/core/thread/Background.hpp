// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <pthread.h>

#include <cstring>

namespace alpaka::detail
{
    //! A std::thread would cost every file more compile time.
    [[gnu::noinline]] inline pthread_t startThread(void* (*start)(void*), void* argument)
    {
        pthread_t thread{};
        if(int const error = pthread_create(&thread, nullptr, start, argument); error != 0)
            fail({"alpaka: cannot start a thread: ", std::strerror(error)});
        return thread;
    }

    //! On a thread that nobody joins.
    inline void runInBackground(void* (*start)(void*), void* argument)
    {
        pthread_detach(startThread(start, argument));
    }
}
