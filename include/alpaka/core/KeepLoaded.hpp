// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <dlfcn.h>

#include <atomic>

namespace alpaka::detail
{
    //! Makes `dlclose` leave the shared library with this code in memory, since our threads and process-wide state go
    //! on using it. In an executable it does nothing.
    [[gnu::noinline]] ALPAKA_DETAIL_PER_LIBRARY inline void keepLibraryLoaded()
    {
        // This is a flag, because the lock around a static variable's initialiser could deadlock with the loader's
        // lock.
        static std::atomic<bool> isKept{false};
        Dl_info library{};
        if(isKept.exchange(true) || dladdr(&isKept, &library) == 0)
            return;
        if(dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr)
            static_cast<void>(dlerror());
    }
}
