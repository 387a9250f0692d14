// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/parts/SimtWarp.hpp>
#include <alpaka/backend/cpu/threads/Fibers.hpp>
#include <alpaka/backend/cpu/warp/Warps.hpp>

#include <cstdint>

namespace alpaka::detail::cpu
{
    //! The thread model of fibers that form warps of `TLanes`.
    template<std::int32_t TLanes>
    struct Simt : Fibers<Warps<TLanes>>
    {
        struct ThreadContext : FiberThreadContext<Warps<TLanes>>
        {
            Site site{};

            ALPAKA_FN_INLINE void noteSite(Site callersSite)
            {
                site = callersSite;
            }

            static void noteWidth(std::int32_t)
            {
            }

            ALPAKA_FN_INLINE std::uint64_t warpCollective(WarpCall const& call)
            {
                ALPAKA_DETAIL_IN_LOOPS_RETURN(warpCollectiveInLoops(call));
                refresh(this->ring, this->fiber);
                this->ring->warps.submit(this->thread, call);
                this->suspend();
                return this->ring->warps.resultOf(this->thread);
            }
        };

        using Warp = SimtWarp<ThreadContext, TLanes>;
    };
}
