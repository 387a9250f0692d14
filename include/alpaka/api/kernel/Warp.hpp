// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Votes and shuffles among the lanes of a warp. Every lane that has not returned must make the same call.
//!
//! A `width` of 0 means the whole warp; a smaller power of two splits it into segments.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Interface.hpp>

#include <cstdint>

namespace alpaka::warp
{
    struct ConceptWarp;

    namespace trait
    {
        //! Specialise with the constants `sizeCompileTime` and `sizeUpperLimit`, and with static `getSize`,
        //! `activemask`, `all`, `any`, `ballot` and `shuffle<Shuffle>`, each taking the part first.
        template<typename TPart, typename TSfinae = void>
        struct Operations
        {
        };
    }
}

namespace alpaka::detail
{
    enum class Shuffle
    {
        Indexed,
        Up,
        Down,
        Xor
    };

    template<typename TAcc>
    using WarpOf = warp::trait::Operations<interface::ImplementationBase<warp::ConceptWarp, TAcc>>;

    ALPAKA_NO_HOST_ACC_WARNING
    template<Shuffle TKind, typename TAcc, typename T>
    ALPAKA_FN_HOST_ACC T shuffle(TAcc const& acc, T value, std::int32_t selector, std::int32_t width)
    {
        auto const lanes = width == 0 ? WarpOf<TAcc>::getSize(acc) : width;
        return WarpOf<TAcc>::template shuffle<TKind>(acc, value, selector, lanes);
    }
}

namespace alpaka::warp
{
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc>
    ALPAKA_FN_HOST_ACC std::int32_t getSize(TAcc const& acc)
    {
        return detail::WarpOf<TAcc>::getSize(acc);
    }

    //! The warp size, or 0 where it is not known while compiling.
    template<typename TAcc>
    ALPAKA_FN_HOST_ACC constexpr std::int32_t getSizeCompileTime()
    {
        return detail::WarpOf<TAcc>::sizeCompileTime;
    }

    template<typename TAcc>
    ALPAKA_FN_HOST_ACC constexpr std::int32_t getSizeUpperLimit()
    {
        return detail::WarpOf<TAcc>::sizeUpperLimit;
    }

    //! One bit for each lane that executes this call together with the caller.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc>
    ALPAKA_FN_HOST_ACC typename TAcc::mask_type activemask(TAcc const& acc)
    {
        return detail::WarpOf<TAcc>::activemask(acc);
    }

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc>
    ALPAKA_FN_HOST_ACC std::int32_t all(TAcc const& acc, std::int32_t predicate)
    {
        return detail::WarpOf<TAcc>::all(acc, predicate);
    }

    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc>
    ALPAKA_FN_HOST_ACC std::int32_t any(TAcc const& acc, std::int32_t predicate)
    {
        return detail::WarpOf<TAcc>::any(acc, predicate);
    }

    //! One bit for each lane whose predicate is not zero.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc>
    ALPAKA_FN_HOST_ACC typename TAcc::mask_type ballot(TAcc const& acc, std::int32_t predicate)
    {
        return detail::WarpOf<TAcc>::ballot(acc, predicate);
    }

    //! The `value` of lane `sourceLane` modulo `width` in the caller's segment.
    template<typename TAcc, typename T>
    ALPAKA_FN_HOST_ACC T shfl(TAcc const& acc, T value, std::int32_t sourceLane, std::int32_t width = 0)
    {
        return detail::shuffle<detail::Shuffle::Indexed>(acc, value, sourceLane, width);
    }

    //! The `value` of the lane `delta` below, or the caller's own if that lies outside the segment.
    template<typename TAcc, typename T>
    ALPAKA_FN_HOST_ACC T shfl_up(TAcc const& acc, T value, std::uint32_t delta, std::int32_t width = 0)
    {
        return detail::shuffle<detail::Shuffle::Up>(acc, value, static_cast<std::int32_t>(delta), width);
    }

    //! The `value` of the lane `delta` above, or the caller's own if that lies outside the segment.
    template<typename TAcc, typename T>
    ALPAKA_FN_HOST_ACC T shfl_down(TAcc const& acc, T value, std::uint32_t delta, std::int32_t width = 0)
    {
        return detail::shuffle<detail::Shuffle::Down>(acc, value, static_cast<std::int32_t>(delta), width);
    }

    //! The `value` of the caller's lane XOR `mask`, or the caller's own if that lies in a later segment.
    template<typename TAcc, typename T>
    ALPAKA_FN_HOST_ACC T shfl_xor(TAcc const& acc, T value, std::int32_t mask, std::int32_t width = 0)
    {
        return detail::shuffle<detail::Shuffle::Xor>(acc, value, mask, width);
    }
}
