// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/kernel/AtomicOperations.hpp>
#include <alpaka/core/BitCast.hpp>

#include <type_traits>

namespace alpaka::detail::cpu
{
    //! Applies `TOp` and returns the old value. It rests on the compiler's builtins, as <atomic> is slow to compile.
    template<typename TOp, int TOrder, typename T, typename... TOperands>
    T updateAtomically(T* address, TOperands... operands)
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
}
