// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/parts/ThreadContext.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Interface.hpp>

#include <type_traits>

namespace alpaka::detail::cpu
{
    template<typename TContext>
    struct Barrier
        : interface::Implements<ConceptBlockSync, Barrier<TContext>>
        , interface::Implements<ConceptGridSync, Barrier<TContext>>
    {
        TeamBarrier* gridBarrier; //!< Null outside a cooperative launch.
    };
}

namespace alpaka::trait
{
    template<typename TContext>
    struct SyncBlockThreads<detail::cpu::Barrier<TContext>>
    {
        static void syncBlockThreads(detail::cpu::HasThreadContext<TContext> const& part)
        {
            part.context.wait();
        }
    };

    template<typename TOp, typename TContext>
    struct SyncBlockThreadsPredicate<TOp, detail::cpu::Barrier<TContext>>
    {
        static int syncBlockThreadsPredicate(detail::cpu::HasThreadContext<TContext> const& part, int predicate)
        {
            auto const votes = part.context.vote(predicate != 0);
            if constexpr(std::is_same_v<TOp, BlockCount>)
                return votes.trueCount;
            else
                return (std::is_same_v<TOp, BlockAnd> ? votes.trueCount == votes.threadCount : votes.trueCount != 0)
                         ? 1
                         : 0;
        }
    };

    template<typename TContext>
    struct SyncGridThreads<detail::cpu::Barrier<TContext>>
    {
        static void syncGridThreads(auto const& part)
        {
            if(part.gridBarrier == nullptr)
                detail::fail({"alpaka::syncGridThreads: the launch is not cooperative; use execCooperative"});
            if constexpr(requires { part.context.waitForGrid(); })
                part.context.waitForGrid();
            else
            {
                if(part.context.vote(true).isFirst)
                    part.gridBarrier->vote(true);
                part.context.wait();
            }
        }
    };
}
