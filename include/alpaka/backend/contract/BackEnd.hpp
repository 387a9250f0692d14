// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The check of everything that a back end must supply.

#include <alpaka/api/host/launch/Tags.hpp>
#include <alpaka/backend/contract/Accelerator.hpp>
#include <alpaka/backend/contract/Device.hpp>
#include <alpaka/backend/contract/Memory.hpp>
#include <alpaka/backend/contract/Queue.hpp>

#include <tuple>

namespace alpaka::detail::contract
{
    //! True, or a compile error that says which concept fails. The compiler's notes then name the missing piece.
    template<typename TAcc>
    consteval bool check()
    {
        using TDev = Dev<TAcc>;
        static_assert(
            Platform<alpaka::Platform<TAcc>>, "alpaka: the back end's platform lacks a piece of contract::Platform");
        static_assert(Device<TDev>, "alpaka: the back end's device lacks a piece of contract::Device");
        static_assert(
            Queue<QueueStateOf<TDev>>, "alpaka: the back end's queue or event lacks a piece of contract::Queue");
        static_assert(Memory<TDev>, "alpaka: the back end's MemoryOps lack a piece of contract::Memory");
        static_assert(
            Launcher<typename TAcc::Launcher, TDev>,
            "alpaka: the back end's launcher lacks a piece of contract::Launcher");
        static_assert(KernelParts<TAcc>, "alpaka: the back end's accelerator lacks a part of contract::KernelParts");
        return true;
    }

    template<typename TTag>
    inline constexpr bool holdsIfEnabled = true;

    template<EnabledTag TTag>
    inline constexpr bool holdsIfEnabled<TTag> = check<TagToAcc<TTag, DimInt<1>, int>>();

    template<typename... TTags>
    inline constexpr bool holdsIfEnabled<std::tuple<TTags...>> = (holdsIfEnabled<TTags> && ...);
}
