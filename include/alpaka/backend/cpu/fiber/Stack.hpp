// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/System.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Environment.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>

#include <sys/mman.h>

#include <atomic>
#include <cstddef>

namespace alpaka::detail::cpu
{
    //! The stack of a fiber. Memory is committed only as the stack grows.
    class Stack
    {
    public:
        //! `ordinal` tells the stacks of one system thread apart.
        [[gnu::cold]] explicit Stack(std::size_t ordinal)
            // An odd number of pages, and tops at different cache sets: both keep stacks from evicting each other.
            : m_mappedBytes(((core::divCeil(guardBytes + usableBytes(), pageBytes()) + 1) | 1) * pageBytes())
            , m_stagger(ordinal * 192 % 4096)
        {
            void* const memory = mmap(
                nullptr, m_mappedBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
            if(memory == MAP_FAILED)
                fail(
                    {"alpaka: cannot map ",
                     m_mappedBytes,
                     " bytes for the stack of a kernel thread; use smaller blocks, or lower ALPAKA_FIBER_STACK_KIB"});
            m_memory = static_cast<char*>(memory);
            if(livingStacks()++ < mostGuardedStacks)
                mprotect(m_memory, guardBytes, PROT_NONE);
        }

        Stack(Stack const&) = delete;
        Stack& operator=(Stack const&) = delete;

        ~Stack()
        {
            munmap(m_memory, m_mappedBytes);
            --livingStacks();
        }

        [[nodiscard]] char* bottom() const
        {
            return m_memory + guardBytes;
        }

        [[nodiscard]] std::size_t size() const
        {
            return m_mappedBytes - guardBytes - m_stagger;
        }

    private:
        //! Wide enough that a frame with a large array does not step over it.
        static constexpr std::size_t guardBytes = std::size_t{64} * 1024;
        //! A guard costs two of the 65530 mappings that Linux allows a process by default.
        static constexpr std::size_t mostGuardedStacks = 16384;

        static std::size_t usableBytes()
        {
            static std::size_t const bytes = numberFromEnvironment("ALPAKA_FIBER_STACK_KIB", 128, 16, 65536) * 1024;
            return bytes;
        }

        ALPAKA_DETAIL_PROCESS_WIDE static std::atomic<std::size_t>& livingStacks()
        {
            static std::atomic<std::size_t> count{0};
            return count;
        }

        std::size_t m_mappedBytes;
        std::size_t m_stagger;
        char* m_memory = nullptr;
    };
}
