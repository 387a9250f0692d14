// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A flow of control that can be suspended, and that the sanitizers can follow.

#include <alpaka/backend/cpu/fiber/Registers.hpp>

#include <cstddef>

#ifdef __has_feature
#    define ALPAKA_DETAIL_HAS_FEATURE(feature) __has_feature(feature)
#else
#    define ALPAKA_DETAIL_HAS_FEATURE(feature) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || ALPAKA_DETAIL_HAS_FEATURE(address_sanitizer)
#    include <sanitizer/asan_interface.h>
#    define ALPAKA_DETAIL_WITH_ASAN(...) __VA_ARGS__
#else
#    define ALPAKA_DETAIL_WITH_ASAN(...)
#endif

#if defined(__SANITIZE_THREAD__) || ALPAKA_DETAIL_HAS_FEATURE(thread_sanitizer)
#    include <sanitizer/tsan_interface.h>
#    define ALPAKA_DETAIL_WITH_TSAN(...) __VA_ARGS__
#else
#    define ALPAKA_DETAIL_WITH_TSAN(...)
#endif

namespace alpaka::detail::cpu
{
    class Context : public Registers
    {
    public:
        //! The calling system thread.
        Context()
        {
            ALPAKA_DETAIL_WITH_TSAN(m_tsanFiber = __tsan_get_current_fiber());
        }

        //! A fiber. `entry` must call `arrive` first.
        Context(char* stackBottom, std::size_t stackBytes, Entry entry)
            : m_stackBottom(stackBottom)
            , m_stackBytes(stackBytes)
            , m_isFiber(true)
        {
            prepare(stackBottom, stackBytes, entry);
            ALPAKA_DETAIL_WITH_TSAN(m_tsanFiber = __tsan_create_fiber(0));
        }

        Context(Context const&) = delete;
        Context& operator=(Context const&) = delete;

        ~Context()
        {
            if(!m_isFiber)
                return;
            ALPAKA_DETAIL_WITH_ASAN(__asan_unpoison_memory_region(m_stackBottom, m_stackBytes));
            ALPAKA_DETAIL_WITH_TSAN(__tsan_destroy_fiber(m_tsanFiber));
        }

        //! Returns when something switches back. \pre This is the running context.
        void switchTo(Context& next)
        {
            ALPAKA_DETAIL_WITH_ASAN(next.m_resumedBy = this);
            ALPAKA_DETAIL_WITH_ASAN(
                __sanitizer_start_switch_fiber(&m_fakeStack, next.m_stackBottom, next.m_stackBytes));
            ALPAKA_DETAIL_WITH_TSAN(__tsan_switch_to_fiber(next.m_tsanFiber, 0));
            exchange(this, &next);
            arrive();
        }

        void arrive()
        {
            // This is how we learn the bounds of the system thread's own stack.
            ALPAKA_DETAIL_WITH_ASAN(
                __sanitizer_finish_switch_fiber(m_fakeStack, &m_resumedBy->m_stackBottom, &m_resumedBy->m_stackBytes));
        }

    private:
        // Present in every build, so that the layout does not depend on a file's flags.
        [[maybe_unused]] void const* m_stackBottom = nullptr;
        [[maybe_unused]] std::size_t m_stackBytes = 0;
        [[maybe_unused]] void* m_fakeStack = nullptr;
        [[maybe_unused]] void* m_tsanFiber = nullptr;
        [[maybe_unused]] Context* m_resumedBy = nullptr;
        bool m_isFiber = false;
    };
}
