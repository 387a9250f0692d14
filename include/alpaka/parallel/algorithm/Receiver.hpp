// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A reduction ends by calling a receiver with its total, on the device. That is the caller's function, or a store.

#include <alpaka/api/host/launch/Signature.hpp>
#include <alpaka/core/Common.hpp>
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
    auto receiverFor(
        [[maybe_unused]] char const* call,
        [[maybe_unused]] Executor<TTag> const& executor,
        TResult&& result)
    {
        if constexpr(Spannable<TResult>)
            return StoreTo<ElementOf<TResult>>{resultOf(call, executor, std::forward<TResult>(result))};
        else
            return result;
    }

    template<typename TResult, typename TInit>
    struct TotalType : std::type_identity<TInit>
    {
    };

    template<Spannable TResult, typename TInit>
    struct TotalType<TResult, TInit> : std::type_identity<ElementOf<TResult>>
    {
    };

    //! The type in which a reduction into `TResult` combines. Without `TInit`, that of an `init` in braces.
    template<typename TResult, typename TInit = void>
    using TotalOf = typename TotalType<TResult, TInit>::type;

    //! Whether a reduction in `T` can run on any back end. If not, the compiler says why.
    template<typename T, typename TReceive>
    consteval bool checkReduction()
    {
        constexpr bool receives = isKernelTriviallyCopyable<TReceive>
                               && (isDeviceOnlyLambda<TReceive> || std::is_invocable_v<TReceive const&, T const&>);
        static_assert(std::is_trivially_copyable_v<T>, "alpaka: a reduction needs a trivially copyable result");
        static_assert(
            receives,
            "alpaka: a reduction's result must be an array of one element, or a trivially copyable, const function "
            "that takes the type of init");
        return std::is_trivially_copyable_v<T> && receives;
    }
}

template<typename T>
struct alpaka::trait::AllowsDependentLaunch<alpaka::detail::StoreTo<T>> : AllowsDependentLaunch<T>
{
};
