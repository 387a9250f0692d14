// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/fiber/FiberContext.hpp>
#include <alpaka/backend/cpu/fiber/Overflow.hpp>
#include <alpaka/backend/cpu/fiber/StackLayout.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <sys/mman.h>

#include <atomic>
#include <cstddef>

namespace alpaka::detail::cpu
{
    //! The stack of a fiber, above a gap that guards its neighbour. Memory is committed only as the stack grows.
    //! The system thread that makes it also destroys it.
    class Stack
    {
    public:
        //! `ordinal` tells the stacks of one system thread apart.
        [[gnu::cold]] explicit Stack(std::size_t ordinal)
        {
            auto const& layout = StackLayout::get();
            GuardZone** const zones = watchedZones();
            bool const isWide = ordinal < StackLayout::wideGapCount;
            bool const needsSplit = isWide || !hasGuardPages();
            m_splitsMapping = needsSplit && (splitMappings() < layout.maxSplitMappings || ordinal % 64 == 0);
            map(isWide ? layout.wideGapBytes : layout.gapBytes, layout);
            splitMappings() += m_splitsMapping ? 1 : 0;
            // The stagger puts the tops of the stacks in different cache sets.
            record = {bottom(), layout.stackBytes - ordinal * 192 % 4096};
            m_gap.joinList(zones);
        }

        Stack(Stack const&) = delete;
        Stack& operator=(Stack const&) = delete;

        ~Stack()
        {
            forgetFrames();
            m_gap.leaveList();
            munmap(m_gap.begin, m_mappedBytes);
            if(m_splitsMapping)
                --splitMappings();
        }

        [[nodiscard]] char* bottom() const
        {
            return m_gap.end;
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
        //! Uses MADV_GUARD_INSTALL of Linux 6.13, which leaves a mapping in one piece, but fills its page tables.
        static bool installGuard([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes)
        {
#ifdef __linux__
            constexpr int guardInstall = 102; // Older headers lack the name.
            return madvise(start, bytes, guardInstall) == 0;
#else
            return false;
#endif
        }

        //! Asks with an empty range, which the system accepts for any advice that it knows.
        static bool hasGuardPages()
        {
            static bool const hasThem = installGuard(nullptr, 0);
            return hasThem;
        }

        ALPAKA_DETAIL_PROCESS_WIDE static std::atomic<std::size_t>& splitMappings()
        {
            static std::atomic<std::size_t> count{0};
            return count;
        }

        //! Maps the gap and the stack. If the gap is no mapping of its own, its top gets guard pages where the system
        //! has them, and the rest of it is spare memory.
        void map(std::size_t gapBytes, StackLayout const& layout)
        {
            constexpr int writable = PROT_READ | PROT_WRITE;
            constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
            m_mappedBytes = gapBytes + layout.stackBytes;
            void* const memory = mmap(nullptr, m_mappedBytes, m_splitsMapping ? PROT_NONE : writable, flags, -1, 0);
            if(memory == MAP_FAILED)
                failToMap(m_mappedBytes);
            m_gap = {static_cast<char*>(memory), static_cast<char*>(memory) + gapBytes};
#ifdef __linux__
            // Neighbouring stacks merge into one mapping, which huge pages would commit whole.
            madvise(memory, m_mappedBytes, MADV_NOHUGEPAGE);
#endif
            if(!m_splitsMapping)
                installGuard(bottom() - layout.gapBytes, layout.gapBytes);
            else if(mprotect(bottom(), layout.stackBytes, writable) != 0)
            {
                munmap(memory, m_mappedBytes);
                failToMap(m_mappedBytes);
            }
        }

        [[noreturn]] static void failToMap(std::size_t bytes)
        {
            fail(
                {"alpaka: cannot map ",
                 bytes,
                 " bytes for the stack of a kernel thread; use smaller blocks, or lower ALPAKA_FIBER_STACK_KIB"});
        }

        std::size_t m_mappedBytes = 0;
        GuardZone m_gap;
        bool m_splitsMapping = false;
    };
}
