// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! State of a class template that exists once per process. ALPAKA_DETAIL_PROCESS_WIDE cannot give that: under
//! -fvisibility=hidden, a template's symbols are as hidden as its type arguments. A number hides nothing.

#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail
{
    constexpr std::uint64_t keyOf(char const* name)
    {
        return *name == '\0' ? 0 : keyOf(name + 1) * 131 + static_cast<unsigned char>(*name);
    }

    //! What `create` returned at the first call with this key. It is never destroyed, so that it serves the destructors
    //! of global objects too.
    template<std::uint64_t TKey>
    ALPAKA_DETAIL_PROCESS_WIDE void* processWide(void* (*create)())
    {
        static void* const object = create();
        return object;
    }
}
