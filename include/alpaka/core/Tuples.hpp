// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! std::pair and std::tuple as values on a device.

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Whether `T` is a std::pair or a std::tuple.
    template<typename T>
    inline constexpr bool isTuple = false;

    template<typename TFirst, typename TSecond>
    inline constexpr bool isTuple<std::pair<TFirst, TSecond>> = true;

    template<typename... TMembers>
    inline constexpr bool isTuple<std::tuple<TMembers...>> = true;

    //! Whether both are pairs or tuples, with equally many members.
    template<typename T, typename TOther>
    concept MatchingTuples = isTuple<T> && isTuple<TOther> && std::tuple_size_v<T> == std::tuple_size_v<TOther>;

    template<typename TTuple>
    using MemberIndices = std::make_index_sequence<std::tuple_size_v<TTuple>>;

    template<template<typename, typename> class TFind, typename T, typename TOther>
    struct MemberwiseType;

    template<
        template<typename, typename> class TFind,
        template<typename...> class TTuple,
        typename... TMembers,
        template<typename...> class TOther,
        typename... TOthers>
    struct MemberwiseType<TFind, TTuple<TMembers...>, TOther<TOthers...>>
        : std::type_identity<TTuple<TFind<TMembers, TOthers>...>>
    {
    };

    //! The pair or tuple of `TFind<member of T, member of TOther>`.
    template<template<typename, typename> class TFind, typename T, typename TOther>
    using Memberwise = typename MemberwiseType<TFind, T, TOther>::type;

    //! Whether a copy of the bytes is a copy of the value. Unlike std::is_trivially_copyable, it does not ask for a
    //! trivial assignment, which pairs, tuples and the structs that hold them lack.
    template<typename T>
    inline constexpr bool isBitwiseCopyable
        = std::is_trivially_copyable_v<T> || (std::is_trivially_copy_constructible_v<T> && std::is_object_v<T>);

    template<typename TFirst, typename TSecond>
    inline constexpr bool isBitwiseCopyable<std::pair<TFirst, TSecond>>
        = isBitwiseCopyable<TFirst> && isBitwiseCopyable<TSecond>;

    template<typename... TMembers>
    inline constexpr bool isBitwiseCopyable<std::tuple<TMembers...>> = (isBitwiseCopyable<TMembers> && ...);
}
