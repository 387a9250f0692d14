// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The engine of `alpaka-cc --check`. The runtime library hands each call to the checker.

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

        //! Poisons a shared variable, unless the running block has used it before.
        void poisonOnce(void* variable, std::size_t bytes);
    }
}
