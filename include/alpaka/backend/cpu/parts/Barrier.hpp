// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/parts/Seat.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Interface.hpp>

#include <type_traits>

namespace alpaka::detail::cpu
{
    template<typename TSeat>
    struct Barrier
        : interface::Implements<ConceptBlockSync, Barrier<TSeat>>
        , interface::Implements<ConceptGridSync, Barrier<TSeat>>
    {
        TeamBarrier* gridBarrier; //!< Null outside a cooperative launch.
    };
}

namespace alpaka::trait
{
    template<typename TSeat>
    struct SyncBlockThreads<detail::cpu::Barrier<TSeat>>
    {
        static void syncBlockThreads(detail::cpu::Seated<TSeat> const& part)
        {
            part.seat.wait();
        }
    };

    template<typename TOp, typename TSeat>
    struct SyncBlockThreadsPredicate<TOp, detail::cpu::Barrier<TSeat>>
    {
        static int syncBlockThreadsPredicate(detail::cpu::Seated<TSeat> const& part, int predicate)
        {
            auto const tally = part.seat.vote(predicate != 0);
            if constexpr(std::is_same_v<TOp, BlockCount>)
                return tally.ayes;
            else
                return (std::is_same_v<TOp, BlockAnd> ? tally.ayes == tally.voters : tally.ayes != 0) ? 1 : 0;
        }
    };

    template<typename TSeat>
    struct SyncGridThreads<detail::cpu::Barrier<TSeat>>
    {
        static void syncGridThreads(auto const& part)
        {
            if(part.gridBarrier == nullptr)
                detail::fail({"alpaka::syncGridThreads: the launch is not cooperative; use execCooperative"});
            if constexpr(requires { part.seat.waitForGrid(); })
                part.seat.waitForGrid();
            else
            {
                if(part.seat.vote(true).isFirst)
                    part.gridBarrier->vote(true);
                part.seat.wait();
            }
        }
    };
}
