// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/cpu/loops/Markers.hpp>
#include <alpaka/backend/cpu/parts/ThreadContext.hpp>
#include <alpaka/backend/cpu/warp/Warps.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/Interface.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::cpu
{
    //! Warps of `TLanes` consecutive threads. `TContext` has `thread`, `site`, `noteWidth(width)`, and
    //! `warpCollective(call)`, which waits for the other lanes and returns the result.
    template<typename TContext, std::int32_t TLanes>
    struct SimtWarp : interface::Implements<warp::ConceptWarp, SimtWarp<TContext, TLanes>>
    {
        using mask_type = std::conditional_t<TLanes == 64, std::uint64_t, std::uint32_t>;
    };
}

template<typename TContext, std::int32_t TLanes>
struct alpaka::warp::trait::Operations<alpaka::detail::cpu::SimtWarp<TContext, TLanes>>
{
    using Part = alpaka::detail::cpu::HasThreadContext<TContext>;
    using Mask = typename alpaka::detail::cpu::SimtWarp<TContext, TLanes>::mask_type;
    using Call = alpaka::detail::WarpCall;

    static constexpr std::int32_t sizeCompileTime = TLanes;
    static constexpr std::int32_t sizeUpperLimit = TLanes;

    static std::int32_t getSize(Part const&)
    {
        return TLanes;
    }

    static Mask activemask(Part const& part)
    {
        return static_cast<Mask>(part.context.warpCollective(Call::activeMaskAt(part.context.site)));
    }

    static void sync(Part const& part, Mask lanes)
    {
        part.context.warpCollective({Call::Sync, 0, lanes, 0});
    }

    static std::int32_t all(Part const& part, Mask lanes, std::int32_t predicate)
    {
        return ballot(part, lanes, predicate == 0 ? 1 : 0) == 0 ? 1 : 0;
    }

    static std::int32_t any(Part const& part, Mask lanes, std::int32_t predicate)
    {
        return ballot(part, lanes, predicate) != 0 ? 1 : 0;
    }

    static Mask ballot(Part const& part, Mask lanes, std::int32_t predicate)
    {
        return static_cast<Mask>(part.context.warpCollective({Call::Ballot, 0, lanes, predicate != 0 ? 1U : 0U}));
    }

    //! Shuffles any trivially copyable type, 64 bits at a time.
    template<alpaka::detail::Shuffle TKind, typename T>
    ALPAKA_FN_INLINE static T shuffle(Part const& part, Mask lanes, T value, std::int32_t selector, std::int32_t width)
    {
        part.context.noteWidth(width);
        auto const source = alpaka::detail::sourceLane<TKind>(
            laneOf(part), static_cast<unsigned>(selector), static_cast<unsigned>(width));
        for(std::size_t offset = 0; offset < sizeof(T); offset += sizeof(std::uint64_t))
        {
            auto* const bytes = reinterpret_cast<char*>(&value) + offset;
            auto const count = alpaka::detail::min(sizeof(T) - offset, sizeof(std::uint64_t));
            std::uint64_t word = 0;
            __builtin_memcpy(&word, bytes, count);
            word
                = part.context.warpCollective({Call::Shuffle, static_cast<std::uint8_t>(source % TLanes), lanes, word});
            __builtin_memcpy(bytes, &word, count);
        }
        return value;
    }

private:
    ALPAKA_FN_INLINE static unsigned laneOf(Part const& part)
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsLane() % TLanes);
        return part.context.thread % TLanes;
    }
};
