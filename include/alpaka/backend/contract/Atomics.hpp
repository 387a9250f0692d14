// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the atomics of functions that get no accelerator, such as those of forEach.

#include <alpaka/api/kernel/AtomicOperations.hpp>
#include <alpaka/core/BitCast.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! Applies `TOp` atomically and returns the old value. `TOrder` is one of the compiler's `__ATOMIC_` orders.
    //! It uses the compiler's builtins, because <atomic> is slow to compile.
    template<typename TOp, int TOrder, typename T, typename... TOperands>
    T portableAtomicOp(T* address, TOperands... operands)
    {
        T old{};
        if constexpr(std::is_same_v<TOp, AtomicExch>)
            __atomic_exchange(address, (&operands, ...), &old, TOrder);
        else if constexpr(std::is_integral_v<T> && std::is_same_v<TOp, AtomicAdd>)
            old = __atomic_fetch_add(address, (operands, ...), TOrder);
        else if constexpr(std::is_integral_v<T> && std::is_same_v<TOp, AtomicSub>)
            old = __atomic_fetch_sub(address, (operands, ...), TOrder);
        else
        {
            // The exchange compares bits, so a NaN cannot keep this loop going.
            __atomic_load(address, &old, TOrder);
            T next{};
            do
                next = TOp::template next<T>(old, operands...);
            while(bitCast<BitsOf<T>>(next) != bitCast<BitsOf<T>>(old)
                  && !__atomic_compare_exchange(address, &old, &next, true, TOrder, TOrder));
        }
        return old;
    }

    //! Relaxed atomics on a `T`, among all threads of the device for which this pass of the compiler generates code.
    //!
    //! The caller has no accelerator to name its back end, so the pass decides. A back end specialises this for all `T`
    //! with `TSfinae = void`, inside an `#if` that holds only in its own device pass.
    template<typename T, typename TSfinae = void>
    struct DeviceAtomics
    {
        template<typename TOp, typename... TOperands>
        static T apply(T* address, TOperands... operands)
        {
            return portableAtomicOp<TOp, __ATOMIC_RELAXED>(address, operands...);
        }
    };
}
