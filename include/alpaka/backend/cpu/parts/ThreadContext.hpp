// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A seat is a thread's place in its block, with `wait()` and `vote(aye)` for barriers. It also learns of these.
    struct ThreadContextBase
    {
        static void noteSite(Site)
        {
        }

        static void noteAtomic(void const* /* address */, std::uint64_t /* operands */, bool /* hasChanged */)
        {
        }

        static void noteFence(bool /* releases */, bool /* isForBlock */)
        {
        }
    };

    //! The base through which all parts reach the seat. Behind a pointer, g++ would not keep it in registers.
    template<typename TContext>
    struct HasThreadContext
    {
        mutable TContext context{};
        //! Whether the kernel has done anything for which it matters what its block is.
        mutable bool dependsOnBlock = false;

        ALPAKA_FN_INLINE void noteCallSite(Site site) const
        {
            dependsOnBlock = true;
            context.noteSite(site);
        }
    };
}
