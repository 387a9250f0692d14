// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The type in which a function receives a number, so that a call which would narrow it can be refused.
//!
//! The function is offered a probe in braces. A template deduces nothing from braces, so a parameter that is `auto`
//! matches no probe, and the body of a generic lambda is never compiled for a type that it was not written for.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Half.hpp>

#include <boost/mp11/list.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! nvcc shows the signature of a device-only lambda to the device pass alone.
    template<typename TFunction>
    inline constexpr bool hidesSignature = isDeviceOnlyLambda<TFunction> && !ALPAKA_DETAIL_DEVICE_PASS;

    //! Converts to a `T`, and to nothing else.
    template<typename T>
    struct NumberProbe
    {
        template<typename TTarget>
        requires std::is_same_v<TTarget const, T const>
        ALPAKA_FN_HOST_ACC operator TTarget() const;
    };

    //! The call `function(before..., number, after...)`. `TBefore` and `TAfter` are `mp_list`s.
    template<typename TFunction, typename TBefore, typename TAfter>
    struct ParameterBetween;

    template<typename TFunction, typename... TBefore, typename... TAfter>
    struct ParameterBetween<TFunction, boost::mp11::mp_list<TBefore...>, boost::mp11::mp_list<TAfter...>>
    {
        //! Whether the parameter has a fixed type, which a `T` in braces initialises.
        template<typename T>
        static constexpr bool takes
            = !hidesSignature<TFunction>
           && requires(TFunction const& function, TBefore const&... before, T value, TAfter const&... after) {
                  function(before..., {value}, after...);
              };

        template<typename T>
        static constexpr bool is = takes<NumberProbe<T>>;
    };

    template<typename TFunction, typename... TRest>
    using FirstParameter = ParameterBetween<TFunction, boost::mp11::mp_list<>, boost::mp11::mp_list<TRest...>>;

    template<typename TFunction, typename TFirst>
    using SecondParameter = ParameterBetween<TFunction, boost::mp11::mp_list<TFirst>, boost::mp11::mp_list<>>;

    template<typename TParameter, typename TPassed, typename TCandidate, typename... TOthers>
    auto findParameter()
    {
        if constexpr(TParameter::template is<TCandidate>)
            return std::type_identity<TCandidate>{};
        else if constexpr(sizeof...(TOthers) != 0)
            return findParameter<TParameter, TPassed, TOthers...>();
        else
            return std::type_identity<TPassed>{};
    }

    //! The number type to which the parameter converts a `TPassed`, or `TPassed` if there is none. Of overloads, the
    //! exact match counts, and then the widest.
    // clang-format off
    template<typename TParameter, typename TPassed>
    using ReceivedAs = typename decltype(findParameter<
        TParameter, TPassed, TPassed, long double, double, unsigned long long, unsigned long, long long, long, unsigned,
        int, float, unsigned short, short, Half, BFloat16, unsigned char, signed char, char, bool>())::type;
    // clang-format on
}
