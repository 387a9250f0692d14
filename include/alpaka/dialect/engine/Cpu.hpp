// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What both CPU engines have. A kernel's threads take turns on one system thread, so all that belongs to the running
//! thread or block is thread-local.

#include <alpaka/api/kernel/WarpCall.hpp>
#include <alpaka/dialect/VectorTypes.hpp>
#include <alpaka/dialect/engine/Common.hpp>

#include <cstddef>
#include <cstdint>
#include <new>

namespace alpaka::detail::dialect
{
    //! The type of `threadIdx` and its kin. No pointer can alias a bit-field, so g++ keeps these in registers across a
    //! kernel's stores.
    struct alignas(16) Coordinates
    {
        using IsBuiltInVariable = void;

        unsigned const x : 32, y : 32, z : 32;
        unsigned const alpakaRank : 32; //!< In `threadIdx`, the thread's linear index in its block.

        operator uint3() const
        {
            return {x, y, z};
        }
    };

    ALPAKA_FN_INLINE void assign(Coordinates& variable, unsigned x, unsigned y, unsigned z, unsigned rank = 0)
    {
        ::new(&variable) Coordinates{x, y, z, rank};
    }

    //! The most that one shuffle moves.
    using WarpWord = std::uint64_t;

    //! Ends the calling thread, and with it the launch.
    [[noreturn]] void trap();
    long long cycles();
    bool isCooperative();
}

inline constinit thread_local alpaka::detail::dialect::Coordinates threadIdx{}, blockIdx{}, blockDim{}, gridDim{};
inline constexpr int warpSize = 32;

//! alpaka-cc gives this symbol to an `extern __shared__` array outside functions.
extern "C" __thread unsigned char alpakaDynamicShared[];

namespace alpaka::detail::dialect
{
    ALPAKA_FN_INLINE unsigned threadRank()
    {
        return threadIdx.alpakaRank;
    }

    //! What alpaka-cc binds an `extern __shared__` array to inside functions.
    struct DynamicShared
    {
        template<typename T>
        operator T&() const
        {
            return *reinterpret_cast<T*>(alpakaDynamicShared);
        }
    };
}
