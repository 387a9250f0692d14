// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the accesses and hints with which the algorithms' kernels use global memory.

#include <alpaka/api/kernel/Fence.hpp>
#include <alpaka/core/Assert.hpp>
#include <alpaka/core/Common.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    struct PortableGlobalMemoryOps
    {
        //! Copies `TBytes`, a power of two up to 16, to a thread's own memory. A GPU does so in one instruction.
        //! \pre `source` is a multiple of `TBytes`. The assertion stands in for the fault that a GPU would raise.
        template<std::size_t TBytes>
        static void loadAligned(void* value, void const* source)
        {
            ALPAKA_ASSERT(reinterpret_cast<std::uintptr_t>(source) % TBytes == 0);
            __builtin_memcpy(value, source, TBytes);
        }

        //! \pre `destination` is a multiple of `TBytes`.
        template<std::size_t TBytes>
        static void storeAligned(void* destination, void const* value)
        {
            ALPAKA_ASSERT(reinterpret_cast<std::uintptr_t>(destination) % TBytes == 0);
            __builtin_memcpy(destination, value, TBytes);
        }

        //! Returns `address`, of which the compiler then knows that it is a multiple of `TBytes`.
        template<std::size_t TBytes, typename T>
        ALPAKA_FN_HOST_ACC static T* assumeAligned(T* address)
        {
            return static_cast<T*>(__builtin_assume_aligned(address, TBytes));
        }

        //! The load is atomic among all blocks of the device, and orders no other access.
        //! `TWord` is an unsigned integer of 32 or 64 bits.
        template<typename TWord>
        static TWord loadRelaxed(TWord* address)
        {
            return __atomic_load_n(address, __ATOMIC_RELAXED);
        }

        template<typename TWord>
        static void storeRelaxed(TWord* address, TWord value)
        {
            __atomic_store_n(address, value, __ATOMIC_RELAXED);
        }

        //! Hints that another block will soon read the cache line at this address.
        static void prefetch(void const* /* address */)
        {
        }

        //! Hints that the next kernel of the queue may start, and then wait for this one. Its blocks take room from
        //! other queues, so the rest of this kernel must not depend on those.
        static void launchDependents()
        {
        }

        //! One thread calls this between two polls of a value that another block is about to write. The fence tells a
        //! back end whose threads take turns that this one is waiting.
        static void yield(auto const& acc)
        {
            mem_fence(acc, mem_order::acquire, memory_scope::Block{});
        }

        //! All lanes of a warp call this between two such polls. It may sleep for about `nanoseconds`.
        static void backOff(auto const& acc, unsigned /* lane */, unsigned /* nanoseconds */)
        {
            yield(acc);
        }
    };

    //! A back end specialises this for its launcher, and derives from the portable form.
    template<typename TLauncher>
    struct GlobalMemoryOps : PortableGlobalMemoryOps
    {
    };

    template<typename TAcc>
    using GlobalMemoryOf = GlobalMemoryOps<typename TAcc::Launcher>;
}
