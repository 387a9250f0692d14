// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The CPU's form of the memory accesses that the algorithms need.

#include <alpaka/api/kernel/Fence.hpp>
#include <alpaka/core/Assert.hpp>
#include <alpaka/core/Common.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>

namespace alpaka::detail::cpu
{
    struct GlobalMemory
    {
        static constexpr bool blocksStartInOrder = false;

        //! The assertion stands for the fault that a GPU would raise.
        template<std::size_t TBytes>
        static void loadAligned(void* value, void const* source)
        {
            ALPAKA_ASSERT(reinterpret_cast<std::uintptr_t>(source) % TBytes == 0);
            __builtin_memcpy(value, source, TBytes);
        }

        template<std::size_t TBytes>
        static void storeAligned(void* destination, void const* value)
        {
            ALPAKA_ASSERT(reinterpret_cast<std::uintptr_t>(destination) % TBytes == 0);
            __builtin_memcpy(destination, value, TBytes);
        }

        template<typename TWord>
        static TWord loadRelaxed(TWord* address)
        {
            return std::atomic_ref{*address}.load(std::memory_order_relaxed);
        }

        template<typename TWord>
        static void storeRelaxed(TWord* address, TWord value)
        {
            std::atomic_ref{*address}.store(value, std::memory_order_relaxed);
        }

        static void prefetch(void const* /* address */)
        {
        }

        static void admitSuccessor()
        {
        }

        //! The awaited block may need this core or, on AccCpuChecked, this system thread.
        static void pause(auto const& acc, unsigned lane, unsigned /* nanoseconds */)
        {
            mem_fence(acc, mem_order::acquire, memory_scope::Block{});
            if(lane == 0)
                std::this_thread::yield();
        }
    };
}
