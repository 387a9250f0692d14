// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The type in which a reduction or scan of an array combines, and the checks that it loses nothing.

#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/Tuples.hpp>
#include <alpaka/parallel/Parameter.hpp>
#include <alpaka/parallel/algorithm/Epilogue.hpp>
#include <alpaka/parallel/collective/Narrowing.hpp>

#include <boost/mp11/list.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>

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

    template<typename T, typename TValue>
    using DropsFraction = std::bool_constant<dropsFraction<T, TValue>>;

    template<typename T, typename TValue>
    requires MatchingTuples<T, TValue>
    inline constexpr bool dropsFraction<T, TValue>
        = boost::mp11::mp_apply<std::disjunction, Memberwise<DropsFraction, T, TValue>>::value;

    //! `Of<TInit, TValue>` is the type in which `TOp` combines the two.
    template<typename TOp>
    struct Accumulator
    {
        template<typename TInit, typename TValue>
        static auto find();

        template<typename TInit, typename TValue>
        using Of = typename decltype(find<TInit, TValue>())::type;
    };

    template<typename TOp>
    template<typename TInit, typename TValue>
    auto Accumulator<TOp>::find()
    {
        constexpr bool isWidestSum = sizeof(TInit) == sizeof(std::uint64_t) && combinesIn<TInit, TValue, TOp>;
        if constexpr(MatchingTuples<TInit, TValue>)
            return std::type_identity<Memberwise<Of, TInit, TValue>>{};
        else if constexpr(isWidestSum || dropsFraction<TInit, TValue>) // `checkAccumulator` refuses the latter.
            return std::type_identity<TInit>{};
        else
            return findWidened<TInit, TValue>();
    }

    //! The type in which `init` and the results of `function(args...)` combine, where no destination dictates it.
    //! The type of `init` stays for a device-only lambda, because both of nvcc's passes must choose the same type.
    template<typename TInit, typename TOp, typename TFunction, typename... TArgs>
    using AccumulatorFor = typename Accumulator<TOp>::
        template Of<TInit, std::conditional_t<isDeviceOnlyLambda<TFunction>, TInit, ReturnedBy<TFunction, TArgs...>>>;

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

    template<typename T, typename TInit, std::size_t... TMembers>
    T membersAs(char const* call, TInit const& init, std::index_sequence<TMembers...>);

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
        if constexpr(MatchingTuples<T, TInit>)
            return membersAs<T>(call, init, MemberIndices<T>{});
        else
            return static_cast<T>(init);
    }

    template<typename T, typename TInit, std::size_t... TMembers>
    T membersAs([[maybe_unused]] char const* call, TInit const& init, std::index_sequence<TMembers...>)
    {
        return T{initAs<std::tuple_element_t<TMembers, T>>(call, std::get<TMembers>(init))...};
    }
}
