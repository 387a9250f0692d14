// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A reduction ends by calling its epilogue with the result, on the device. The epilogue is the user's function, or a
//! store to the user's array.

#include <alpaka/api/host/launch/Signature.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Tuples.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>

#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename T>
    struct StoreTo
    {
        ALPAKA_FN_ACC void operator()(T const& total) const
        {
            *address = total;
        }

        T* address;
    };

    template<typename TTag, typename TResult>
    auto epilogueFor([[maybe_unused]] AlgorithmCall<TTag>& call, TResult&& result)
    {
        if constexpr(Spannable<TResult>)
            return StoreTo<ElementOf<TResult>>{call.result(std::forward<TResult>(result))};
        else
            return result;
    }

    template<typename TResult, typename TInit>
    struct ResultElementType : std::type_identity<TInit>
    {
    };

    template<Spannable TResult, typename TInit>
    struct ResultElementType<TResult, TInit> : std::type_identity<ElementOf<TResult>>
    {
    };

    //! The element type of `TResult` if that is an array, and otherwise `TInit`. Without `TInit`, it is the type that
    //! an `init` in braces takes.
    template<typename TResult, typename TInit = void>
    using ResultElement = typename ResultElementType<TResult, TInit>::type;

    //! Whether a reduction in `T` can run on any back end. If not, the compiler says why.
    template<typename T, typename TEpilogue>
    consteval bool checkReduction()
    {
        constexpr bool isCallable = isKernelTriviallyCopyable<TEpilogue>
                                 && (isDeviceOnlyLambda<TEpilogue> || std::is_invocable_v<TEpilogue const&, T const&>);
        static_assert(isBitwiseCopyable<T>, "alpaka: a reduction needs a trivially copyable result");
        static_assert(
            isCallable,
            "alpaka: a reduction's result must be an array of one element, or a trivially copyable, const function "
            "that takes the type of init");
        return isBitwiseCopyable<T> && isCallable;
    }
}

template<typename T>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::StoreTo<T>> : AllowsDependentLaunch<T>
{
};
