// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What each atomic operation computes. Calling one directly updates the value without atomicity.

#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace alpaka::detail
{
    //! The type in which `T` adds and subtracts: integers wrap, as they do in hardware atomics.
    template<typename T>
    using Wrapping = std::conditional_t<std::is_integral_v<T>, BitsOf<T>, T>;

    //! Turns `TOp::next(old, operands...)` into an update that returns the old value.
    template<typename TOp>
    struct Update
    {
        template<typename T, typename... TOperands>
        ALPAKA_FN_HOST_ACC T operator()(T* address, TOperands const&... operands) const
        {
            T const old = *address;
            *address = TOp::template next<T>(old, operands...);
            return old;
        }
    };
}

#define ALPAKA_DETAIL_ATOMIC_OPERATION(Name, ...) \
    struct Name : detail::Update<Name> \
    { \
        template<typename T> \
        ALPAKA_FN_HOST_ACC static T next([[maybe_unused]] T old, T value) \
        { \
            return static_cast<T>(__VA_ARGS__); \
        } \
    }

namespace alpaka
{
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicAdd, detail::Wrapping<T>(old) + detail::Wrapping<T>(value));
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicSub, detail::Wrapping<T>(old) - detail::Wrapping<T>(value));
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicMin, detail::min(old, value));
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicMax, detail::max(old, value));
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicExch, value);
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicInc, old >= value ? T{0} : AtomicAdd::next(old, T{1}));
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicDec, old == T{0} || old > value ? value : AtomicSub::next(old, T{1}));
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicAnd, (old & value));
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicOr, old | value);
    ALPAKA_DETAIL_ATOMIC_OPERATION(AtomicXor, old ^ value);

    //! Compares bit patterns, so -0.0 differs from 0.0 and a NaN equals itself.
    struct AtomicCas : detail::Update<AtomicCas>
    {
        template<typename T>
        ALPAKA_FN_HOST_ACC static T next(T old, T compare, T value)
        {
            using Bits = detail::BitsOf<T>;
            return detail::bitCast<Bits>(old) == detail::bitCast<Bits>(compare) ? value : old;
        }
    };
}

#undef ALPAKA_DETAIL_ATOMIC_OPERATION
