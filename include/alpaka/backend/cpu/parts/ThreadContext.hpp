// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>
#include <alpaka/core/Common.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! A thread context connects a running kernel thread to its block. Each thread model has its own kind, with
    //! `wait()` for a barrier and `vote(predicate)` for a barrier that returns a VoteResult. The parts also tell it of
    //! call sites, atomics and fences; this base ignores those.
    struct ThreadContextBase
    {
        //! Returns the address for an atomic that is a plain update.
        static auto* forPlainUpdate(auto* address)
        {
            return address;
        }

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

    //! The base of an accelerator through which all parts reach the thread's context. It holds the context by value,
    //! since g++ would not keep it in registers behind a pointer.
    template<typename TContext>
    struct HasThreadContext
    {
        mutable TContext context{};
        //! Whether the kernel has done anything that depends on its block, such as reading `blockIdx` or waiting.
        mutable bool dependsOnBlock = false;

        ALPAKA_FN_INLINE void noteCallSite(Site site) const
        {
            dependsOnBlock = true;
            context.noteSite(site);
        }
    };
}
