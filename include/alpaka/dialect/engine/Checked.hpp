// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The engine of `alpaka-cc --check`. The runtime library hands each call to the checker.

#include <alpaka/backend/contract/Atomics.hpp>
#include <alpaka/core/BitCast.hpp>
#include <alpaka/dialect/engine/Cpu.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::dialect
{
    inline namespace checked
    {
        void barrier(Site site);
        int countTrue(bool predicate, Site site);
        void gridBarrier(Site site);
        std::uint64_t warpCollective(WarpCall const& call, Site site);
        void noteWidth(int width, Site site);
        void fence(Scope scope, Site site);
        void pause(Site site);
        void noteAtomic(void const* address, std::uint64_t operands, bool hasChanged, Site site);

        template<typename TOp, typename T, typename... TOperands>
        T update(Scope, Site site, T* address, TOperands... operands)
        {
            T const old = portableAtomicOp<TOp, __ATOMIC_RELAXED>(address, operands...);
            auto const bits = [](T value) { return bitCast<BitsOf<T>>(value); };
            noteAtomic(
                address, (bits(operands) + ...), bits(TOp::template next<T>(old, operands...)) != bits(old), site);
            return old;
        }

        // alpaka-cc puts these calls around a declaration of shared variables in a function. Their constructors then
        // count as no race, and each block finds the variables poisoned.
        void beginDeclaration();
        void poisonOnce(void const volatile* variable, std::size_t bytes);
        void endDeclaration();

        template<typename... TVariables>
        void endDeclaration(TVariables&... variables)
        {
            (poisonOnce(&variables, sizeof(variables)), ...);
            endDeclaration();
        }
    }
}
