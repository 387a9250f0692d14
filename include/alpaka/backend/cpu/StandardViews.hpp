// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! std::vector, std::array and std::span as one-dimensional host views.

#include <alpaka/api/host/memory/ViewTraits.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/vec/Extents.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace alpaka::detail
{
    template<typename T, typename TAllocator>
    inline constexpr bool isStandardContainer<std::vector<T, TAllocator>> = !std::is_same_v<T, bool>;

    template<typename T, std::size_t N>
    inline constexpr bool isStandardContainer<std::array<T, N>> = true;

    template<typename T, std::size_t N>
    inline constexpr bool isStandardContainer<std::span<T, N>> = true;

    namespace cpu
    {
        template<typename T>
        concept StandardView = isStandardContainer<T>;
    }
}

namespace alpaka::trait
{
    template<detail::cpu::StandardView T>
    struct DevType<T> : std::type_identity<DevCpu>
    {
    };

    template<detail::cpu::StandardView T>
    struct DimType<T> : std::type_identity<DimInt<1>>
    {
    };

    template<detail::cpu::StandardView T>
    struct IdxType<T> : std::type_identity<std::size_t>
    {
    };

    template<detail::cpu::StandardView T>
    struct ElemType<T> : std::remove_pointer<typename T::pointer>
    {
    };

    template<detail::cpu::StandardView T>
    struct GetDev<T>
    {
        static DevCpu getDev(T const&)
        {
            return detail::PlatformOps<PlatformCpu>::device();
        }
    };

    template<detail::cpu::StandardView T>
    struct GetExtents<T>
    {
        Vec<DimInt<1>, std::size_t> operator()(T const& container) const
        {
            return container.size();
        }
    };
}
