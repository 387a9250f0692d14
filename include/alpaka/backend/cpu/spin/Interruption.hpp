// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/thread/FloatMode.hpp>

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h> // NOLINT(modernize-deprecated-headers): for POSIX

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace alpaka::detail::cpu
{
    //! The code that a signal has interrupted, as its handler sees it.
    class Interruption
    {
    public:
        explicit Interruption(void* context) : m_context(*static_cast<ucontext_t const*>(context))
        {
        }

        //! Above this address, the stack holds all registers of that code, and then its frames.
        [[nodiscard]] void const* frame() const
        {
            return &m_context;
        }

        [[nodiscard]] std::size_t digestOfIntegerRegisters() const
        {
#ifdef __x86_64__
            return digest(&m_context.uc_mcontext.gregs, sizeof(m_context.uc_mcontext.gregs));
#else
            return digest(&m_context.uc_mcontext.regs, sizeof(m_context.uc_mcontext.regs)) ^ m_context.uc_mcontext.sp;
#endif
        }

        //! Returns how far the stack reaches from `top` down to the frame. That is vast if they are on different ones.
        [[nodiscard]] std::size_t depthBelow(void const* top) const
        {
            return reinterpret_cast<std::uintptr_t>(top) - reinterpret_cast<std::uintptr_t>(frame());
        }

        [[nodiscard]] std::size_t digestUpTo(void const* top) const
        {
            return digest(frame(), depthBelow(top));
        }

        //! Whether the instruction is in the same executable or shared library as `code`.
        [[nodiscard]] bool isBeside(void const* code) const
        {
#ifdef __x86_64__
            auto const instruction = m_context.uc_mcontext.gregs[REG_RIP];
#else
            auto const instruction = m_context.uc_mcontext.pc;
#endif
            return libraryOf(bitCast<void const*>(instruction)) == libraryOf(code);
        }

        //! Undoes what the system has changed for the handler, so that other code can run before that returns.
        void restoreModes() const
        {
#ifdef __x86_64__
            auto const& unit = *m_context.uc_mcontext.fpregs;
            setFloatMode(floatModeOf(unit.mxcsr, unit.cwd));
#endif
            pthread_sigmask(SIG_SETMASK, &m_context.uc_sigmask, nullptr);
        }

    private:
        static std::size_t digest(void const* first, std::size_t bytes)
        {
            return std::hash<std::string_view>{}({static_cast<char const*>(first), bytes});
        }

        static void const* libraryOf(void const* code)
        {
            Dl_info library{};
            dladdr(code, &library);
            return library.dli_fbase;
        }

        ucontext_t const& m_context;
    };
}
