// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A flow of control that can be suspended, and that exceptions and the sanitizers can follow.

#include <alpaka/backend/cpu/fiber/Registers.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <cxxabi.h>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::cpu
{
    //! What the sanitizers know of a stack. Every build has it, so that no layout depends on a file's compiler flags.
    struct StackRecord
    {
        void const* bottom = nullptr;
        std::size_t bytes = 0;
        void* fakeStack = nullptr;
        void* tsanFiber = nullptr;
    };

    //! The state of exception handling that the C++ runtime keeps for each system thread, in the Itanium ABI's layout.
    //! A switch saves it, so that each fiber has its own.
    struct [[gnu::may_alias]] Exceptions
    {
        void* beingHandled;
        unsigned inFlight;

        static Exceptions& ofThisThread()
        {
            return *reinterpret_cast<Exceptions*>(abi::__cxa_get_globals());
        }
    };

    //! Whether ThreadSanitizer learns that what precedes a switch happens before what follows it.
    enum class Order
    {
        Shown,
        Hidden
    };

    class FiberContext : public Registers
    {
    public:
        //! Makes this context stand for the calling code. `record` must outlive it.
        void adoptCaller(StackRecord& record)
        {
            m_stack = &record;
            ALPAKA_DETAIL_WITH_TSAN(record.tsanFiber = __tsan_get_current_fiber());
        }

        //! Makes the next switch to this context call `entry` on `stack`. ThreadSanitizer attributes its accesses to
        //! `tsanFiber`.
        //! \pre `entry` is ALPAKA_DETAIL_UNWATCHED, calls `begin` first, and ends with a switch.
        void prepare(auto& stack, Entry entry, [[maybe_unused]] void* tsanFiber)
        {
            m_stack = &stack.record;
            ALPAKA_DETAIL_WITH_TSAN(m_stack->tsanFiber = tsanFiber);
            Registers::prepare(stack.bottom(), stack.size(), entry);
        }

        //! \pre `prepare` has been called.
        [[nodiscard]] bool hasOnStack(void const* frame) const
        {
            auto const bottom = reinterpret_cast<std::uintptr_t>(m_stack->bottom);
            return reinterpret_cast<std::uintptr_t>(frame) - bottom < m_stack->bytes;
        }

        //! \pre `prepare` has been called.
        [[nodiscard]] void const* topOfStack() const
        {
            return static_cast<char const*>(m_stack->bottom) + m_stack->bytes;
        }

        //! Tells AddressSanitizer that the switch from `from` is complete.
        ALPAKA_DETAIL_UNWATCHED void begin([[maybe_unused]] Registers* from)
        {
            // This is also how we learn the bounds of the caller's stack.
            ALPAKA_DETAIL_WITH_ASAN(StackRecord& left = *static_cast<FiberContext*>(from)->m_stack);
            ALPAKA_DETAIL_WITH_ASAN(__sanitizer_finish_switch_fiber(m_stack->fakeStack, &left.bottom, &left.bytes));
        }

        //! Resumes `next`, and returns when another context switches back. \pre This is the running context.
        ALPAKA_DETAIL_UNWATCHED void switchTo(
            FiberContext& next,
            void* common,
            Exceptions& exceptions,
            [[maybe_unused]] Order order)
        {
            void* const beingHandled = exceptions.beingHandled;
            unsigned const inFlight = exceptions.inFlight;
            exceptions.beingHandled = nullptr;
            exceptions.inFlight = 0;
            ALPAKA_DETAIL_WITH_ASAN(
                __sanitizer_start_switch_fiber(&m_stack->fakeStack, next.m_stack->bottom, next.m_stack->bytes));
            ALPAKA_DETAIL_WITH_TSAN(__tsan_switch_to_fiber(
                next.m_stack->tsanFiber, order == Order::Hidden ? __tsan_switch_to_fiber_no_sync : 0));
            begin(exchange(this, &next, common));
            exceptions.beingHandled = beingHandled;
            exceptions.inFlight = inFlight;
        }

        //! Whether `exchangeInline` may stand in for `switchTo`, as long as no exception is being handled.
        static constexpr bool canSwitchInline = canExchangeInline && ALPAKA_DETAIL_ASAN + ALPAKA_DETAIL_TSAN == 0;

    private:
        StackRecord* m_stack;
    };
}

//! The first statement of an entry: tells debuggers and unwinders that no frame lies beneath.
#if defined(__GCC_HAVE_DWARF2_CFI_ASM) && defined(__x86_64__) && !ALPAKA_DETAIL_DEVICE_PASS
#    define ALPAKA_DETAIL_OUTERMOST_FRAME asm volatile(".cfi_undefined rip")
#else
#    define ALPAKA_DETAIL_OUTERMOST_FRAME static_cast<void>(0)
#endif
