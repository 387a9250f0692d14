// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <memory>

namespace alpaka::detail
{
    //! A shared pointer with a deleter. All callers share one type of control block, since each type costs compile
    //! time.
    [[gnu::noinline]] inline std::shared_ptr<void> share(void* object, void (*release)(void*) noexcept)
    {
        return {object, release};
    }
}
