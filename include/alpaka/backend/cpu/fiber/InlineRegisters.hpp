// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Sanitizers.hpp>

#include <cstddef>

// clang-format off
#if defined(__x86_64__) && (defined(__AVX512F__) || defined(__clang__))
#    define ALPAKA_DETAIL_WIDE_REGISTERS \
        "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27", \
        "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7",
#elif defined(__aarch64__)
#    define ALPAKA_DETAIL_WIDE_REGISTERS \
        "p0", "p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8", "p9", "p10", "p11", "p12", "p13", "p14", "p15",
#else // g++ rejects a clobber of a register that the calling function lacks.
#    define ALPAKA_DETAIL_OMITS_WIDE_REGISTERS
#    define ALPAKA_DETAIL_WIDE_REGISTERS
#endif
// clang-format on

namespace alpaka::detail::cpu
{
    // `#pragma GCC target` gives all functions further registers, which g++ before 14 announces by no macro.
#if defined(__clang__) || BOOST_COMP_NVCC
    inline constexpr bool isRetargeted = false;
#else
    void anyFunction();
    inline constexpr bool isRetargeted = __builtin_has_attribute(anyFunction, target);
#endif

    //! Our own switch; Registers.hpp describes the interface. It saves only the registers with which a compiler may
    //! address its frame, and declares all others clobbered. So the compiler spills only live values, and those that
    //! never change only once.
    class Registers
    {
    public:
        using Entry = void (*)(Registers* from, Registers* self, void* common);

#ifdef __APX_F__
        static constexpr bool canExchangeInline = false;
#else
        static constexpr bool canExchangeInline = true;
#endif

        void prepare(char* stackBottom, std::size_t stackBytes, Entry entry)
        {
            auto* top = reinterpret_cast<void**>(stackBottom + stackBytes);
#ifdef __x86_64__
            --top;
            *top = nullptr; // The slot of a return address aligns the stack as a call would.
#endif
            m_stackPointer = static_cast<void*>(top);
            m_instruction = reinterpret_cast<void*>(entry);
            m_framePointer = nullptr;
        }

        //! Being a real call, this is safe for the registers of any instruction set.
#ifdef __clang__
        [[gnu::noinline]] ALPAKA_DETAIL_UNWATCHED
#else
        [[gnu::noipa]] ALPAKA_DETAIL_UNWATCHED
#endif
            static Registers*
            exchange(Registers* from, Registers* to, void* common)
        {
            return jump(from, to, common).from;
        }

        //! Whether `exchangeInline` is safe in the calling function. A `target` attribute can give a kernel registers
        //! that `jump` does not clobber. Our own functions have no such attribute, and the compiler knows the size of
        //! their `local` only in code that it has inlined into them.
        ALPAKA_FN_INLINE static bool suitsCaller([[maybe_unused]] auto const& local)
        {
#if defined(ALPAKA_DETAIL_OMITS_WIDE_REGISTERS) && !ALPAKA_DETAIL_DEVICE_PASS
            bool const isOurs
                = __builtin_object_size(static_cast<void const*>(&local), 0) != static_cast<std::size_t>(-1);
            return (isOurs && !isRetargeted) || !__builtin_cpu_supports("avx512f");
#else
            return true;
#endif
        }

        //! \pre `suitsCaller`.
        template<typename TSelf, typename TCommon>
        ALPAKA_FN_INLINE static void exchangeInline(TSelf*& self, Registers* to, TCommon*& common)
        {
            auto const back = jump(self, to, common);
            self = static_cast<TSelf*>(back.to);
            common = static_cast<TCommon*>(back.common);
        }

    private:
        struct Jump
        {
            Registers* from;
            Registers* to;
            void* common;
        };

        //! Returns the arguments of the jump that resumes the caller. They travel in the argument registers, so that an
        //! `Entry` receives them too.
        ALPAKA_FN_INLINE static Jump jump(Registers* from, Registers* to, void* common)
        {
            // clang-format off
#if ALPAKA_DETAIL_DEVICE_PASS
            return {from, to, common};
#elif defined(__x86_64__)
            asm volatile(
                "leaq 1f(%%rip), %%rax\n\t"
                "movq %%rsp, (%0)\n\t"
                "movq %%rax, 8(%0)\n\t"
                "movq %%rbp, 16(%0)\n\t"
                "movq %%rbx, 24(%0)\n\t"
                "movq (%1), %%rsp\n\t"
                "movq 16(%1), %%rbp\n\t"
                "movq 24(%1), %%rbx\n\t"
                "jmpq *8(%1)\n"
                "1:"
#    ifdef __CET__
                "endbr64"
#    endif
                : "+D"(from), "+S"(to), "+d"(common)
                :
                : ALPAKA_DETAIL_WIDE_REGISTERS "memory", "cc",
                  "rax", "rcx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15",
                  "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                  "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
                  "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)");
            return {from, to, common};
#else
            register Registers* first asm("x0") = from;
            register Registers* second asm("x1") = to;
            register void* third asm("x2") = common;
            asm volatile(
                "mov x17, sp\n\t"
                "adr x16, 1f\n\t"
                "stp x17, x16, [%0]\n\t"
                "stp x29, x19, [%0, 16]\n\t"
                "ldp x17, x16, [%1]\n\t"
                "ldp x29, x19, [%1, 16]\n\t"
                "mov sp, x17\n\t"
                "mov x30, xzr\n\t"
                "br x16\n"
                "1: hint 36" // bti j
                : "+r"(first), "+r"(second), "+r"(third)
                :
                : ALPAKA_DETAIL_WIDE_REGISTERS "memory", "cc",
#    ifdef __linux__
                  "x18",
#    endif
                  "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15", "x16",
                  "x17", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30",
                  "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15",
                  "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29",
                  "v30", "v31");
            return {first, second, third};
#endif
            // clang-format on
        }

        void* m_stackPointer;
        void* m_instruction;
        void* m_framePointer;
        [[maybe_unused]] void* m_basePointer;
    };
}

#undef ALPAKA_DETAIL_WIDE_REGISTERS
#undef ALPAKA_DETAIL_OMITS_WIDE_REGISTERS
