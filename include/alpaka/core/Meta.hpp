// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Operations on type lists such as std::tuple.

#include <alpaka/core/Common.hpp>

#include <boost/mp11/algorithm.hpp>
#include <boost/mp11/list.hpp>

#include <limits>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TList>
    struct ForEachType;

    template<template<typename...> class TList, typename... Ts>
    struct ForEachType<TList<Ts...>>
    {
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TFunction, typename... TArgs>
        ALPAKA_FN_HOST_ACC static void call([[maybe_unused]] TFunction& function, [[maybe_unused]] TArgs&... args)
        {
            (static_cast<void>(function.template operator()<Ts>(args...)), ...);
        }
    };
}

namespace alpaka::meta
{
    template<typename T>
    struct DependentFalseType : std::false_type
    {
    };

    template<typename TList, template<typename...> class TPredicate>
    using Filter = boost::mp11::mp_copy_if<TList, TPredicate>;

    template<typename TList, template<typename...> class TOperation>
    using Transform = boost::mp11::mp_transform<TOperation, TList>;

    template<typename TList, template<typename...> class TTemplate>
    using Apply = boost::mp11::mp_rename<TList, TTemplate>;

    template<typename... TLists>
    using Concatenate = boost::mp11::mp_append<TLists...>;

    template<typename TList>
    using Unique = boost::mp11::mp_unique<TList>;

    template<typename TList>
    using Front = boost::mp11::mp_front<TList>;

    template<typename TList, typename T>
    using Contains = boost::mp11::mp_contains<TList, T>;

    //! A `TList` of one `TList` per combination; the last list varies fastest.
    template<template<typename...> class TList, typename... TLists>
    using CartesianProduct = boost::mp11::mp_rename<boost::mp11::mp_product<TList, TLists...>, TList>;

    //! Whether the integer type `TWide` holds every value of `TNarrow`.
    template<typename TWide, typename TNarrow>
    using IsIntegralSuperset = std::bool_constant<
        std::is_integral_v<TWide> && std::is_integral_v<TNarrow>
        && (std::is_signed_v<TWide> || !std::is_signed_v<TNarrow>)
        && std::numeric_limits<TWide>::digits >= std::numeric_limits<TNarrow>::digits>;

    //! Calls `function.template operator()<T>(args...)` for each type of the list, in order.
    ALPAKA_NO_HOST_ACC_WARNING
    template<typename TList, typename TFunction, typename... TArgs>
    ALPAKA_FN_HOST_ACC void forEachType(TFunction&& function, TArgs&&... args)
    {
        detail::ForEachType<TList>::call(function, args...);
    }
}
