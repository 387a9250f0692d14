// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#if defined(__clang__)
#    define ALPAKA_DETAIL_COLUMN __builtin_COLUMN()
#elif BOOST_COMP_NVCC
#    define ALPAKA_DETAIL_COLUMN 0
#else
#    include <source_location>
#    define ALPAKA_DETAIL_COLUMN std::source_location::current().column()
#endif

namespace alpaka::detail
{
    //! A place in the source. As a default argument, it is that of the call. It also works in device code.
    struct Site
    {
        ALPAKA_FN_HOST_ACC constexpr Site(
            char const* callersFile = __builtin_FILE(),
            unsigned callersLine = __builtin_LINE(),
            unsigned callersColumn = ALPAKA_DETAIL_COLUMN)
            : file(callersFile)
            , line(callersLine)
            , column(callersColumn)
        {
        }

        char const* file;
        unsigned line;
        unsigned column; //!< It is 0 under nvcc.
    };

    //! Tells an accelerator that cares where the kernel's next call into the library stands.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE void noteSite([[maybe_unused]] TAcc const& acc, [[maybe_unused]] Site site)
    {
        if constexpr(requires { acc.noteCallSite(site); })
            acc.noteCallSite(site);
    }
}

#undef ALPAKA_DETAIL_COLUMN
