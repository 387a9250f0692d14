// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What a tag says about its back end, and which tag suits a device.

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/launch/Tags.hpp>
#include <alpaka/backend/Enabled.hpp>

#include <tuple>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TTag>
    using DevOfTag = Dev<TagToAcc<TTag, DimInt<1>, int>>;

    template<typename TTag>
    using LauncherOf = typename TagToAcc<TTag, DimInt<1>, int>::Launcher;

    //! Whether the back end runs on the host, and so takes `enqueueOnHost`.
    template<typename TTag>
    inline constexpr bool isHostTag = DeviceOps<DevOfTag<TTag>>::isHost;

    //! Whether the back end is enabled and runs on devices of this type; `void` stands for any.
    template<typename TTag, typename TDev>
    concept RunsOn = EnabledTag<TTag> && (std::is_void_v<TDev> || std::is_same_v<DevOfTag<TTag>, TDev>);

    //! If no tag suits, this one stands in, and using it says that it is not enabled.
    template<typename TDev, typename TTags>
    struct FirstTagFor : std::type_identity<TagCpuSerial>
    {
    };

    template<typename TDev, typename TTag, typename... TRest>
    struct FirstTagFor<TDev, std::tuple<TTag, TRest...>>
        : std::conditional_t<RunsOn<TTag, TDev>, std::type_identity<TTag>, FirstTagFor<TDev, std::tuple<TRest...>>>
    {
    };

    template<typename TDev>
    using FastestTag = typename FirstTagFor<TDev, RegisteredTags>::type;
}
