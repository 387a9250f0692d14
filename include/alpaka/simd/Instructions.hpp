// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The CPU instructions that vector extensions have no operator for. Assembly, because the builtins differ from
//! compiler to compiler and the intrinsics' headers take longer to parse than this whole library.
//!
//! To add one, give it a function here that is constrained to the registers it takes. Its caller asks with `requires`,
//! and falls back to single lanes.

#include <alpaka/simd/Registers.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::pack::instruction
{
    //! A whole hardware register of `float` or `double`.
    template<typename TRegister>
    concept Floating = sizeof(TRegister) >= 16 && requires(TRegister r) { r[0]; }
                    && std::is_floating_point_v<std::remove_cvref_t<decltype(std::declval<TRegister>()[0])>>;

    // Declared on every target, so that asking for them compiles.
    // clang-format off
    template<typename... TAny> void sqrt(TAny...) = delete;
    template<typename... TAny> void fma(TAny...) = delete;
    template<typename... TAny> void floor(TAny...) = delete;
    template<typename... TAny> void ceil(TAny...) = delete;
    template<typename... TAny> void trunc(TAny...) = delete;
    template<typename... TAny> void anyBit(TAny...) = delete;
    template<typename... TAny> void widenHalves(TAny...) = delete;
    template<typename... TAny> void narrowToHalves(TAny...) = delete;
    // clang-format on

// NOLINTBEGIN(bugprone-branch-clone): the linter does not read assembly

//! Defines `name(x)` by its instruction for `float` and for `double`.
#define ALPAKA_DETAIL_INSTRUCTION(name, constraint, forFloat, forDouble) \
    template<Floating TRegister> \
    ALPAKA_FN_INLINE TRegister name(TRegister x) \
    { \
        if constexpr(sizeof(x[0]) == sizeof(float)) \
            asm(forFloat : "+" constraint(x)); \
        else \
            asm(forDouble : "+" constraint(x)); \
        return x; \
    }

#if ALPAKA_DETAIL_DEVICE_PASS
#elif defined(__x86_64__)
#    ifdef __AVX__
    ALPAKA_DETAIL_INSTRUCTION(sqrt, "v", "vsqrtps %0, %0", "vsqrtpd %0, %0")
#    else
    ALPAKA_DETAIL_INSTRUCTION(sqrt, "x", "sqrtps %0, %0", "sqrtpd %0, %0")
#    endif

// The braces hold the operands in AT&T's order and in Intel's.
#    define ALPAKA_DETAIL_ROUNDING(name, constraint, stem, mode) \
        ALPAKA_DETAIL_INSTRUCTION( \
            name, \
            constraint, \
            stem "ps {$" mode ", %0, %0|%0, %0, " mode "}", \
            stem "pd {$" mode ", %0, %0|%0, %0, " mode "}")
#    ifdef __AVX512VL__
    ALPAKA_DETAIL_ROUNDING(floor, "v", "vrndscale", "9")
    ALPAKA_DETAIL_ROUNDING(ceil, "v", "vrndscale", "10")
    ALPAKA_DETAIL_ROUNDING(trunc, "v", "vrndscale", "11")
#    elif defined(__AVX__)
    ALPAKA_DETAIL_ROUNDING(floor, "x", "vround", "9")
    ALPAKA_DETAIL_ROUNDING(ceil, "x", "vround", "10")
    ALPAKA_DETAIL_ROUNDING(trunc, "x", "vround", "11")
#    endif
#    undef ALPAKA_DETAIL_ROUNDING

#    ifdef __FMA__
    template<Floating TRegister>
    ALPAKA_FN_INLINE TRegister fma(TRegister x, TRegister y, TRegister z)
    {
        if constexpr(sizeof(x[0]) == sizeof(float))
            asm("vfmadd231ps {%2, %1, %0|%0, %1, %2}" : "+v"(z) : "v"(x), "v"(y));
        else
            asm("vfmadd231pd {%2, %1, %0|%0, %1, %2}" : "+v"(z) : "v"(x), "v"(y));
        return z;
    }
#    endif

    template<typename TRegister>
    requires(sizeof(TRegister) >= 16)
    ALPAKA_FN_INLINE bool anyBit(TRegister flags)
    {
        unsigned bits = 0;
        if constexpr(sizeof(TRegister) == 64)
            asm("vptestmd {%1, %1, %%k1|k1, %1, %1}\n\tkmovw {%%k1, %0|%0, k1}" : "=r"(bits) : "v"(flags) : "k1");
        else
#    ifdef __AVX__
            asm("vpmovmskb {%1, %0|%0, %1}" : "=r"(bits) : "x"(flags));
#    else
            asm("pmovmskb {%1, %0|%0, %1}" : "=r"(bits) : "x"(flags));
#    endif
        return bits != 0;
    }

#    if defined(__F16C__) && defined(__AVX2__)
    template<typename TFloats, typename THalves>
    requires(sizeof(TFloats) >= 32)
    ALPAKA_FN_INLINE void widenHalves(TFloats& floats, THalves halves)
    {
        asm("vcvtph2ps {%1, %0|%0, %1}" : "=v"(floats) : "v"(halves));
    }

    template<typename THalves, typename TFloats>
    requires(sizeof(TFloats) >= 32)
    ALPAKA_FN_INLINE void narrowToHalves(THalves& halves, TFloats floats)
    {
        asm("vcvtps2ph {$0, %1, %0|%0, %1, 0}" : "=v"(halves) : "v"(floats));
    }
#    endif
#elif defined(__aarch64__)
    ALPAKA_DETAIL_INSTRUCTION(sqrt, "w", "fsqrt %0.4s, %0.4s", "fsqrt %0.2d, %0.2d")
    ALPAKA_DETAIL_INSTRUCTION(floor, "w", "frintm %0.4s, %0.4s", "frintm %0.2d, %0.2d")
    ALPAKA_DETAIL_INSTRUCTION(ceil, "w", "frintp %0.4s, %0.4s", "frintp %0.2d, %0.2d")
    ALPAKA_DETAIL_INSTRUCTION(trunc, "w", "frintz %0.4s, %0.4s", "frintz %0.2d, %0.2d")

    template<Floating TRegister>
    ALPAKA_FN_INLINE TRegister fma(TRegister x, TRegister y, TRegister z)
    {
        if constexpr(sizeof(x[0]) == sizeof(float))
            asm("fmla %0.4s, %1.4s, %2.4s" : "+w"(z) : "w"(x), "w"(y));
        else
            asm("fmla %0.2d, %1.2d, %2.2d" : "+w"(z) : "w"(x), "w"(y));
        return z;
    }

    template<typename TRegister>
    requires(sizeof(TRegister) == 16)
    ALPAKA_FN_INLINE bool anyBit(TRegister flags)
    {
        asm("umaxp %0.4s, %0.4s, %0.4s" : "+w"(flags));
        return bitCast<Vector<std::uint64_t, 2>>(flags)[0] != 0;
    }

    template<typename TFloats, typename THalves>
    requires(sizeof(TFloats) == 16)
    ALPAKA_FN_INLINE void widenHalves(TFloats& floats, THalves halves)
    {
        asm("fcvtl %0.4s, %1.4h" : "=w"(floats) : "w"(halves));
    }

    template<typename THalves, typename TFloats>
    requires(sizeof(TFloats) == 16)
    ALPAKA_FN_INLINE void narrowToHalves(THalves& halves, TFloats floats)
    {
        asm("fcvtn %0.4h, %1.4s" : "=w"(halves) : "w"(floats));
    }
#endif

#undef ALPAKA_DETAIL_INSTRUCTION
    // NOLINTEND(bugprone-branch-clone)
}
