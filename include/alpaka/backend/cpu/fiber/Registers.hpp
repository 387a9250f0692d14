// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The processor's part of a fiber switch: inline on x86-64, through Boost.Context elsewhere.

#include <alpaka/core/Config.hpp>

#include <cstddef>

#if !defined(__x86_64__) || defined(ALPAKA_FIBER_USE_BOOST_CONTEXT)
#    include <boost/context/detail/fcontext.hpp>
#    define ALPAKA_DETAIL_BOOST_CONTEXT 1
#else
#    define ALPAKA_DETAIL_BOOST_CONTEXT 0
#endif

namespace alpaka::detail::cpu
{
#if ALPAKA_DETAIL_BOOST_CONTEXT
    //! Where a suspended fiber will go on.
    class Registers
    {
    public:
        //! Runs when the fiber is first switched to, and never returns.
        using Entry = void (*)(Registers* from, Registers* to);

        void prepare(char* stackBottom, std::size_t stackBytes, Entry entry)
        {
            m_entry = entry;
            m_context = boost::context::detail::make_fcontext(stackBottom + stackBytes, stackBytes, &enter);
        }

        //! Suspends the caller into `from`, and resumes `to`.
        static void exchange(Registers* from, Registers* to)
        {
            Handover handover{from, to};
            arrive(boost::context::detail::jump_fcontext(to->m_context, &handover));
        }

    private:
        struct Handover
        {
            Registers* from;
            Registers* to;
        };

        //! Only the resumed side learns where the suspended one stopped.
        static Handover arrive(boost::context::detail::transfer_t transfer)
        {
            auto const handover = *static_cast<Handover*>(transfer.data);
            handover.from->m_context = transfer.fctx;
            return handover;
        }

        static void enter(boost::context::detail::transfer_t transfer)
        {
            auto const [from, to] = arrive(transfer);
            to->m_entry(from, to);
        }

        boost::context::detail::fcontext_t m_context = nullptr;
        Entry m_entry = nullptr;
    };
#else
    //! Where a suspended fiber will go on.
    class Registers
    {
    public:
        //! Runs when the fiber is first switched to, and never returns.
        using Entry = void (*)(Registers* from, Registers* to);

        void prepare(char* stackBottom, std::size_t stackBytes, Entry entry)
        {
            // As after a call, from a null return address at which backtraces end.
            auto* const returnAddress = reinterpret_cast<void**>(stackBottom + stackBytes) - 1;
            *returnAddress = nullptr;
            m_stackPointer = static_cast<void*>(returnAddress);
            m_instruction = reinterpret_cast<void*>(entry);
        }

        //! Suspends the caller into `from`, and resumes `to`. An entry finds both as its arguments.
        //! The compiler saves the other registers; as a real call, this covers those of any instruction set.
        [[gnu::noinline]] static void exchange([[maybe_unused]] Registers* from, [[maybe_unused]] Registers* to)
        {
#    if !ALPAKA_DETAIL_DEVICE_PASS
            // clang-format off
            asm volatile(
                "leaq 1f(%%rip), %%rax\n\t"
                "movq %%rsp, (%0)\n\t"
                "movq %%rbp, 8(%0)\n\t"
                "movq %%rax, 16(%0)\n\t"
                "movq (%1), %%rsp\n\t"
                "movq 8(%1), %%rbp\n\t"
                "jmpq *16(%1)\n"
                "1: endbr64"
                : "+D"(from), "+S"(to)
                :
                : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "memory", "cc",
                  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                  "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15");
            // clang-format on
#    endif
        }

    private:
        void* m_stackPointer = nullptr;
        [[maybe_unused]] void* m_framePointer = nullptr;
        void* m_instruction = nullptr;
    };
#endif
}
