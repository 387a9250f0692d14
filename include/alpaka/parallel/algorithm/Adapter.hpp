// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/KernelTraits.hpp>

namespace alpaka::detail
{
    //! The base of a function object that calls one of the user's, and has no other code that a launch must know about.
    template<typename TFunction>
    struct Adapter
    {
        using AdaptedFunction = TFunction;

        TFunction function;
    };

    template<typename T>
    concept IsAdapter = requires { typename T::AdaptedFunction; };
}

namespace alpaka
{
    template<detail::IsAdapter T>
    struct IsKernelArgumentTriviallyCopyable<T> : IsKernelArgumentTriviallyCopyable<typename T::AdaptedFunction>
    {
    };

    namespace trait
    {
        template<detail::IsAdapter T>
        struct AllowsDependentLaunch<T> : AllowsDependentLaunch<typename T::AdaptedFunction>
        {
        };
    }
}
