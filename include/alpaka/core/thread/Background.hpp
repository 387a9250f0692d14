// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <pthread.h>

#include <cstring>
#include <utility>

namespace alpaka::detail
{
    //! Runs `function` on a thread that nobody joins. A std::thread would cost every file more compile time.
    template<typename TFunction>
    [[gnu::noinline]] void runInBackground(TFunction function)
    {
        auto const start = [](void* erased) -> void*
        {
            auto* const owned = static_cast<TFunction*>(erased);
            (*owned)();
            delete owned;
            return nullptr;
        };
        auto* const moved = new TFunction{std::move(function)};
        pthread_t thread{};
        if(int const error = pthread_create(&thread, nullptr, start, moved); error != 0)
        {
            delete moved;
            fail({"alpaka: cannot start a thread: ", std::strerror(error)});
        }
        pthread_detach(thread);
    }
}
