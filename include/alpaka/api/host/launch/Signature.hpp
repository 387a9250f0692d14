// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Turns a mistake in a kernel call into one compile error that says what to change.

#include <alpaka/api/host/launch/Acc.hpp>
#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/api/host/memory/ViewTraits.hpp>

#include <type_traits>

namespace alpaka::detail
{
    template<typename T>
    struct Unrestricted
    {
        using type = T;
    };

    template<typename T>
    struct Unrestricted<T* __restrict__>
    {
        using type = T*;
    };

    //! The type in which a task stores an argument.
    template<typename T>
    using Stored = typename Unrestricted<std::decay_t<T>>::type;

    enum class Mistake
    {
        None,
        ViewAsArgument,
        KernelNotCopyable,
        ArgumentNotCopyable,
        NotConst,
        NotCallable,
        ReturnsValue
    };

    template<typename TAcc, typename TKernel, typename... TArgs>
    consteval Mistake findMistake()
    {
        if constexpr(!isKernelTriviallyCopyable<TKernel>)
            return Mistake::KernelNotCopyable;
        else if constexpr(!(isKernelArgumentTriviallyCopyable<TArgs> && ...))
            return (View<TArgs> || ...) ? Mistake::ViewAsArgument : Mistake::ArgumentNotCopyable;
        else if constexpr(isDeviceOnlyLambda<TKernel>)
            return Mistake::None;
        else if constexpr(requires(TKernel const& kernel, TAcc const& acc, TArgs&... args) { kernel(acc, args...); })
            return std::is_void_v<decltype(std::declval<TKernel const&>()(
                       std::declval<TAcc const&>(), std::declval<TArgs&>()...))>
                     ? Mistake::None
                     : Mistake::ReturnsValue;
        else if constexpr(std::is_invocable_v<TKernel&, TAcc const&, TArgs&...>)
            return Mistake::NotConst;
        else
            return (View<TArgs> || ...) ? Mistake::ViewAsArgument : Mistake::NotCallable;
    }

    template<Mistake TMistake>
    consteval bool explain()
    {
        static_assert(
            TMistake != Mistake::ViewAsArgument,
            "alpaka: a buffer or view cannot be a kernel argument; pass its data() or alpaka::getPtrNative(view)");
        static_assert(
            TMistake != Mistake::KernelNotCopyable,
            "alpaka: the kernel must be trivially copyable; hold pointers and plain values, not buffers or containers");
        static_assert(
            TMistake != Mistake::ArgumentNotCopyable,
            "alpaka: every kernel argument must be trivially copyable; pass pointers and plain values");
        static_assert(
            TMistake != Mistake::NotConst,
            "alpaka: the kernel's operator() must be const, and a lambda must not be mutable");
        static_assert(
            TMistake != Mistake::NotCallable,
            "alpaka: the kernel cannot be called with these arguments; it must take (Acc const&, arguments...)");
        static_assert(
            TMistake != Mistake::ReturnsValue,
            "alpaka: the kernel must return void; write its result through a pointer argument");
        return TMistake == Mistake::None;
    }

    template<typename TAcc, typename TKernel, typename... TArgs>
    inline constexpr Mistake mistakeIn = findMistake<TAcc, TKernel, Stored<TArgs>...>();
}
