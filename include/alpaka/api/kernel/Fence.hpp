// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/Site.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Interface.hpp>

#include <concepts>

namespace alpaka
{
    struct ConceptMemFence;

    //! Who observes the order.
    namespace memory_scope
    {
        // clang-format off
        struct Block {};
        struct Grid {};
        struct Device {};
        // clang-format on
    }

    namespace mem_order
    {
        // clang-format off
        struct Relaxed {};
        struct Acquire {};
        struct Release {};
        struct AcqRel {};
        struct SeqCst {};
        // clang-format on

        inline constexpr Relaxed relaxed{};
        inline constexpr Acquire acquire{};
        inline constexpr Release release{};
        inline constexpr AcqRel acq_rel{};
        inline constexpr SeqCst seq_cst{};
    }

    namespace detail
    {
        template<typename T, typename... TChoices>
        concept OneOf = (std::same_as<T, TChoices> || ...);
    }

    template<typename T>
    concept MemoryScope = detail::OneOf<T, memory_scope::Block, memory_scope::Grid, memory_scope::Device>;

    template<typename T>
    concept MemoryOrder = detail::
        OneOf<T, mem_order::Relaxed, mem_order::Acquire, mem_order::Release, mem_order::AcqRel, mem_order::SeqCst>;

    namespace trait
    {
        //! Specialise with a static `mem_fence(part)`. It is never asked for a relaxed order.
        template<typename TPart, typename TOrder, typename TScope, typename TSfinae = void>
        struct MemFence
        {
        };
    }

    //! Orders the caller's memory accesses as seen within the scope. It waits for nobody.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TAcc, MemoryOrder TOrder, MemoryScope TScope>
    ALPAKA_FN_HOST_ACC void mem_fence(TAcc const& acc, TOrder, TScope, detail::Site site = {})
    {
        detail::noteSite(acc, site);
        if constexpr(!std::same_as<TOrder, mem_order::Relaxed>)
            trait::MemFence<interface::ImplementationBase<ConceptMemFence, TAcc>, TOrder, TScope>::mem_fence(acc);
    }

    template<typename TAcc, MemoryScope TScope>
    ALPAKA_FN_HOST_ACC void mem_fence(TAcc const& acc, TScope scope, detail::Site site = {})
    {
        mem_fence(acc, mem_order::SeqCst{}, scope, site);
    }
}
