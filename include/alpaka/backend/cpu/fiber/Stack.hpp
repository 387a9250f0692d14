// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/System.hpp>
#include <alpaka/backend/cpu/fiber/Context.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Environment.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <sys/mman.h>

#include <atomic>
#include <cstddef>

namespace alpaka::detail::cpu
{
    //! The stack of a fiber, above a guard zone. Memory is committed only as the stack grows.
    class Stack
    {
    public:
        //! `ordinal` tells the stacks of one system thread apart.
        [[gnu::cold]] explicit Stack(std::size_t ordinal)
            // An odd number of pages, and tops at different cache sets: both keep stacks from evicting each other.
            : m_mappedBytes(((core::divCeil(guardBytes + usableBytes(), pageBytes()) + 1) | 1) * pageBytes())
        {
            void* const memory = mmap(
                nullptr, m_mappedBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
            if(memory == MAP_FAILED)
                fail(
                    {"alpaka: cannot map ",
                     m_mappedBytes,
                     " bytes for the stack of a kernel thread; use smaller blocks, or lower ALPAKA_FIBER_STACK_KIB"});
            m_memory = static_cast<char*>(memory);
            record = {bottom(), m_mappedBytes - guardBytes - ordinal * 192 % 4096};
            guard(ordinal);
        }

        Stack(Stack const&) = delete;
        Stack& operator=(Stack const&) = delete;

        ~Stack()
        {
            forgetFrames();
            munmap(m_memory, m_mappedBytes);
            if(m_splitsMapping)
                --splitMappings();
        }

        [[nodiscard]] char* bottom() const
        {
            return m_memory + guardBytes;
        }

        [[nodiscard]] std::size_t size() const
        {
            return record.bytes;
        }

        //! Call when a fiber is dropped in the middle of its work.
        void forgetFrames() const
        {
            ALPAKA_DETAIL_WITH_ASAN(__asan_unpoison_memory_region(record.bottom, record.bytes));
        }

        StackRecord record;

    private:
        //! Wide enough that a frame with a large array does not step over it.
        static constexpr std::size_t guardBytes = std::size_t{64} * 1024;
        //! Each costs two of the 65530 mappings that Linux allows a process by default.
        static constexpr std::size_t plentyOfSplits = 16384;

        static std::size_t usableBytes()
        {
            static std::size_t const bytes = numberFromEnvironment("ALPAKA_FIBER_STACK_KIB", 128, 16, 65536) * 1024;
            return bytes;
        }

        ALPAKA_DETAIL_PROCESS_WIDE static std::atomic<std::size_t>& splitMappings()
        {
            static std::atomic<std::size_t> count{0};
            return count;
        }

        void guard(std::size_t ordinal)
        {
#ifdef __linux__
            // Neighbouring stacks merge into one mapping, which huge pages would commit whole.
            madvise(m_memory, m_mappedBytes, MADV_NOHUGEPAGE);
            constexpr int installGuard = 102; // MADV_GUARD_INSTALL of Linux 6.13, which leaves the mapping in one piece
            if(madvise(m_memory, guardBytes, installGuard) == 0)
                return;
#endif
            // A runaway recursion then still meets a guard, some stacks further down.
            m_splitsMapping = splitMappings() < plentyOfSplits || ordinal % 64 == 0;
            if(m_splitsMapping)
            {
                ++splitMappings();
                mprotect(m_memory, guardBytes, PROT_NONE);
            }
        }

        std::size_t m_mappedBytes;
        char* m_memory = nullptr;
        bool m_splitsMapping = false;
    };
}
