// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <memory>

namespace alpaka::detail
{
    //! One kind of control block for many uses, since each kind costs compile time.
    [[gnu::noinline]] inline std::shared_ptr<void> share(void* object, void (*release)(void*) noexcept)
    {
        return {object, release};
    }
}
