// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A forked child has lost the threads of OpenMP's and TBB's runtimes, and neither GNU's OpenMP nor TBB notices.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/thread/Worker.hpp>

#include <pthread.h>

#if __has_include(<sys/single_threaded.h>)
#    include <sys/single_threaded.h>
#endif

namespace alpaka::detail::cpu
{
    //! Whether this process is the child of one that had threads.
    ALPAKA_DETAIL_PROCESS_WIDE inline bool& hasLostThreads()
    {
        static bool flag = false;
        return flag;
    }

    //! Whether the calling thread is the one that called fork. OpenMP keeps a team for each thread that has begun a
    //! parallel region, and the child has lost that team, so this thread's next region could wait for ever.
    ALPAKA_DETAIL_PROCESS_WIDE inline bool& hasLostTeam()
    {
        thread_local bool flag = false;
        return flag;
    }

    //! A new thread, which begins parallel regions in place of the one that has lost its team.
    ALPAKA_DETAIL_PROCESS_WIDE inline Worker& workerAfterFork()
    {
        static auto* const worker = new Worker;
        return *worker;
    }

    ALPAKA_DETAIL_PER_LIBRARY inline void noteForkInChild()
    {
#if __has_include(<sys/single_threaded.h>)
        if(__libc_single_threaded != 0)
            return;
#endif
        hasLostThreads() = true;
        hasLostTeam() = true;
    }

    //! Forks are watched from the program's start, because the program may use OpenMP or TBB before the library does.
    ALPAKA_DETAIL_PER_LIBRARY inline bool const watchesForks = pthread_atfork(nullptr, nullptr, &noteForkInChild) == 0;
}
