// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! The type that a `T` has in arithmetic.
    template<typename T>
    using ValueOf = decltype(+core::declval<T const&>());

    //! A number, or something that stands for one: an unscoped enumerator, a proxy reference.
    template<typename T>
    concept Number = std::is_arithmetic_v<ValueOf<T>>;

    template<typename T>
    concept WholeNumber = std::is_integral_v<ValueOf<T>>;

    //! The type in which <cmath> computes: the widest of the arguments, where an integer counts as `double`.
    template<typename... Ts>
    using Promoted = decltype((std::conditional_t<WholeNumber<Ts>, double, ValueOf<Ts>>{} + ...));
}
