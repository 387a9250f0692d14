// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The type in which a reduction or scan of an array combines, and the checks that it loses nothing.

#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/Parameter.hpp>
#include <alpaka/parallel/algorithm/Epilogue.hpp>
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
    auto findAccumulator()
    {
        using Value = ReturnedBy<TFunction, TArgs...>;
        constexpr bool isWidestSum = sizeof(TInit) == sizeof(std::uint64_t) && combinesIn<TInit, Value, TOp>;
        // The type of `init` stays for a device-only lambda, because both of nvcc's passes must choose the same type.
        // It also stays for an integer `init` with fractional values, which `checkAccumulator` then refuses.
        if constexpr(isDeviceOnlyLambda<TFunction> || isWidestSum || dropsFraction<TInit, Value>)
            return std::type_identity<TInit>{};
        else
            return findWidened<TInit, Value>();
    }

    //! The type in which `init` and the results of `function(args...)` combine, where no destination dictates it.
    template<typename TInit, typename TOp, typename TFunction, typename... TArgs>
    using AccumulatorFor = typename decltype(findAccumulator<TInit, TOp, TFunction, TArgs...>())::type;

    //! The type in which a reduction into `TResult` combines.
    template<typename TResult, typename TInit, typename TOp, typename TFunction, typename... TArgs>
    using AccumulatorInto = ResultElement<TResult, AccumulatorFor<TInit, TOp, TFunction, TArgs...>>;

    //! Whether `TOp` can combine the values in a `T`, and `TEpilogue` can take the result, with nothing lost. If not,
    //! the compiler says why.
    template<typename T, typename TValue, typename TOp, typename TEpilogue = StoreTo<T>>
    consteval bool checkAccumulator()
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
                combinesIn<ReceivedAs<FirstParameter<TEpilogue>, T>, TValue, TOp>,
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
