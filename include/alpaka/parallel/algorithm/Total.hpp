// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The type in which a reduction or scan of an array combines, and the checks that it loses nothing.

#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Parameter.hpp>
#include <alpaka/parallel/algorithm/Receiver.hpp>
#include <alpaka/parallel/collective/Narrowing.hpp>

#include <cstdint>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace alpaka::detail
{
    template<typename TFunction, typename... TArgs>
    auto findReturned()
    {
        if constexpr(!hidesSignature<TFunction>)
            if constexpr(std::is_invocable_v<TFunction const&, TArgs...>)
                return std::type_identity<std::remove_cvref_t<std::invoke_result_t<TFunction const&, TArgs...>>>{};
            else
                return std::type_identity<void>{};
        else
            return std::type_identity<void>{};
    }

    //! What the function returns, or void if that cannot be known.
    template<typename TFunction, typename... TArgs>
    using ReturnedBy = typename decltype(findReturned<TFunction, TArgs...>())::type;

    template<typename T, typename TValue>
    inline constexpr bool dropsFraction = !canHold<T, TValue>() && requires {
        requires std::numeric_limits<ComponentOf<T>>::is_integer;
        requires !std::numeric_limits<ComponentOf<TValue>>::is_integer;
    };

    template<typename TInit, typename TOp, typename TFunction, typename... TArgs>
    auto findTotal()
    {
        using Value = ReturnedBy<TFunction, TArgs...>;
        constexpr bool isWidestSum = sizeof(TInit) == sizeof(std::uint64_t) && combinesIn<TInit, Value, TOp>;
        // Both of nvcc's passes must choose one type. And nothing says which precision an integer `init` asks for.
        if constexpr(isDeviceOnlyLambda<TFunction> || isWidestSum || dropsFraction<TInit, Value>)
            return std::type_identity<TInit>{};
        else
            return findWidened<TInit, Value>();
    }

    //! The type in which `init` and the results of `function(args...)` combine, where no destination dictates it.
    template<typename TInit, typename TOp, typename TFunction, typename... TArgs>
    using WidenedTotal = typename decltype(findTotal<TInit, TOp, TFunction, TArgs...>())::type;

    //! The same for a reduction into `TResult`.
    template<typename TResult, typename TInit, typename TOp, typename TFunction, typename... TArgs>
    using TotalInto = TotalOf<TResult, WidenedTotal<TInit, TOp, TFunction, TArgs...>>;

    //! Whether `op` combines the values in a `T`, and `TReceive` takes that, with nothing lost. If not, the compiler
    //! says why.
    template<typename T, typename TValue, typename TOp, typename TReceive = StoreTo<T>>
    consteval bool checkTotal()
    {
        static_assert(
            !dropsFraction<T, TValue>,
            "alpaka: an integer result would truncate every value; write init as 0.0 or 0.f, not 0, and give a "
            "destination a floating-point type");
        static_assert(
            combinesIn<T, TValue, TOp> || dropsFraction<T, TValue>,
            "alpaka: the result's type cannot hold the values; give the destination, or else init, a type that does, "
            "or cast each value in a function");
        checkOperator<T, TValue, TOp>();
        if constexpr(Numeric<T> && combinesIn<T, TValue, TOp>)
            static_assert(
                combinesIn<ReceivedAs<FirstParameter<TReceive>, T>, TValue, TOp>,
                "alpaka: the function that receives the total cannot hold the values; widen its parameter");
        return combinesIn<T, TValue, TOp>;
    }

    template<typename T, typename TNumber>
    bool fitsInteger(TNumber number)
    {
        if constexpr(std::is_integral_v<TNumber>)
        {
            auto const converted = static_cast<T>(number);
            return static_cast<TNumber>(converted) == number && isNegative(converted) == isNegative(number);
        }
        else
        {
            auto const exact = static_cast<long double>(number);
            return exact >= lowest<T> && exact <= highest<T> && static_cast<T>(exact) == exact;
        }
    }

    //! `init` as a `T`. A floating-point type rounds it, and an integer must keep its value.
    template<typename T, typename TInit>
    T initAs([[maybe_unused]] char const* call, TInit const& init)
    {
        if constexpr(std::is_integral_v<T> && Numeric<TInit> && !canHold<T, TInit>())
            if(!fitsInteger<T>(init))
                fail<std::invalid_argument>(
                    {"alpaka::",
                     call,
                     ": init is ",
                     +init,
                     ", but the result holds the integers from ",
                     +lowest<T>,
                     " to ",
                     +highest<T>,
                     "; pass one of those, or use another type"});
        return static_cast<T>(init);
    }
}
