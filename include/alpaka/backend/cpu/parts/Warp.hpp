// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/core/Interface.hpp>

#include <bit>
#include <cstdint>

namespace alpaka::detail::cpu
{
    //! Every thread is a warp of its own.
    struct SingleLaneWarp : interface::Implements<warp::ConceptWarp, SingleLaneWarp>
    {
        using mask_type = std::uint32_t;
    };

    struct BitOperations : interface::Implements<ConceptIntrinsic, BitOperations>
    {
    };
}

template<>
struct alpaka::warp::trait::Operations<alpaka::detail::cpu::SingleLaneWarp>
{
    using Part = alpaka::detail::cpu::SingleLaneWarp;

    static constexpr std::int32_t sizeCompileTime = 1;
    static constexpr std::int32_t sizeUpperLimit = 1;

    // clang-format off
    static std::int32_t getSize(Part const&) { return 1; }
    static std::uint32_t activemask(Part const&) { return 1; }
    static void sync(Part const&, std::uint32_t) {}
    static std::int32_t all(Part const&, std::uint32_t, std::int32_t predicate) { return predicate != 0 ? 1 : 0; }
    static std::int32_t any(Part const&, std::uint32_t, std::int32_t predicate) { return predicate != 0 ? 1 : 0; }
    static std::uint32_t ballot(Part const&, std::uint32_t, std::int32_t predicate) { return predicate != 0 ? 1 : 0; }
    // clang-format on

    template<alpaka::detail::Shuffle, typename T>
    static T shuffle(Part const&, std::uint32_t, T value, std::int32_t /* selector */, std::int32_t /* width */)
    {
        return value;
    }
};

template<>
struct alpaka::trait::BitOperations<alpaka::detail::cpu::BitOperations>
{
    static std::int32_t popcount(auto bits)
    {
        return std::popcount(bits);
    }

    static std::int32_t ffs(auto bits)
    {
        return bits == 0 ? 0 : std::countr_zero(bits) + 1;
    }
};
