// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What both CPU engines have. A kernel's threads take turns on one system thread, so all that belongs to the running
//! thread or block is thread-local.

#include <alpaka/api/kernel/WarpCall.hpp>
#include <alpaka/backend/cpu/loops/Markers.hpp>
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

    //! The index of the block `count` further on. \pre That goes no further than to the start of the next row.
    ALPAKA_FN_INLINE uint3 blockAfter(uint3 block, unsigned count, uint3 blocks)
    {
        if(block.x + count != blocks.x)
            return {block.x + count, block.y, block.z};
        return block.y + 1 != blocks.y ? uint3{0, block.y + 1, block.z} : uint3{0, 0, block.z + 1};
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

//! Where every `extern __shared__` array lies.
extern "C" __thread unsigned char alpakaDynamicShared[];

namespace alpaka::detail::dialect
{
    ALPAKA_FN_INLINE unsigned threadRank()
    {
        return threadIdx.alpakaRank;
    }

    //! The pass knows a shuffle's pattern only if that is a formula of its own marker.
    ALPAKA_FN_INLINE unsigned ownLane()
    {
        ALPAKA_DETAIL_IN_LOOPS_RETURN(alpakaLoopsLane());
        return threadRank() % warpSize;
    }

    //! The rewriter of text puts a call of one of these in the place of what it refuses. That is an error only where
    //! the compiler emits it, so a helper that nothing uses does no harm.
    [[gnu::error("alpaka::rtc does not support inline PTX or other assembly on a CPU")]] void inlineAssembly();
    [[gnu::error("alpaka::rtc does not support dynamic parallelism")]] void dynamicParallelism();

    //! What the rewriter binds an `extern __shared__` array to inside functions.
    struct DynamicShared
    {
        template<typename T>
        operator T&() const
        {
            return *reinterpret_cast<T*>(alpakaDynamicShared);
        }
    };
}
