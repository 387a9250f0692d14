// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `wgmma` on sm_90a: four warps add the product of 64 rows and up to 256 columns, 32 bytes deep, to their registers.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Half.hpp>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>

#include <cstdint>
#include <type_traits>

#if ALPAKA_DETAIL_SM_90A
namespace alpaka::detail::gpu
{
    //! The left operand, as a descriptor of shared memory or as a fragment.
    struct WgmmaLeft
    {
        std::uint64_t descriptor;
        std::uint32_t words[4];
    };

    //! `upper` and `lower` are a thread's two rows of the sum. An operand of 16 bits may be transposed, which means
    //! that its lines do not run along the depth. Only such a left operand may be in registers.
    template<int TColumns>
    struct Wgmma;

// The sum's registers are the operands 0 to `count - 1`, and `n0` to `n7` are the numbers of those that follow.
#    define ALPAKA_DETAIL_NUMBER(z, i, unused) ", %" #i
#    define ALPAKA_DETAIL_SUM(z, i, constraint) constraint(((i) / 2 % 2 == 0 ? upper : lower)[(i) / 4 * 2 + (i) % 2])
#    define ALPAKA_DETAIL_ISSUE(count, form, accumulates, operands, constraint) \
        asm volatile("{ .reg .pred p; setp.ne.b32 p, %" #accumulates ", 0; wgmma.mma_async.sync.aligned.m64n" form \
                     " {%0" BOOST_PP_REPEAT_FROM_TO(1, count, ALPAKA_DETAIL_NUMBER, ~) "}, " operands "; }" \
                     : BOOST_PP_ENUM(count, ALPAKA_DETAIL_SUM, constraint) \
                     : "r"(static_cast<int>(accumulate)), \
                       "l"(right), \
                       "l"(left.descriptor), \
                       "r"(left.words[0]), \
                       "r"(left.words[1]), \
                       "r"(left.words[2]), \
                       "r"(left.words[3]), \
                       "n"(int{TTransposesLeft}), \
                       "n"(int{TTransposesRight}) \
                     : "memory")
#    define ALPAKA_DETAIL_ISSUE_16_BITS(count, form, n0, n1, n2, n3, n4, n5, n6, n7, n8) \
        if constexpr(TLeftInRegisters) \
            ALPAKA_DETAIL_ISSUE( \
                count, form, n0, "{%" #n3 ", %" #n4 ", %" #n5 ", %" #n6 "}, %" #n1 ", p, 1, 1, %" #n8, "+f"); \
        else \
            ALPAKA_DETAIL_ISSUE(count, form, n0, "%" #n2 ", %" #n1 ", p, 1, 1, %" #n7 ", %" #n8, "+f")
#    define ALPAKA_DETAIL_WGMMA(columns, n0, n1, n2, ...) \
        template<> \
        struct Wgmma<columns> \
        { \
            template<typename T, bool TLeftInRegisters, bool TTransposesLeft, bool TTransposesRight, typename TSum> \
            __device__ static ALPAKA_FN_INLINE void issue( \
                TSum* upper, \
                TSum* lower, \
                WgmmaLeft const& left, \
                std::uint64_t right, \
                bool accumulate) \
            { \
                if constexpr(std::is_same_v<T, std::int8_t>) \
                    ALPAKA_DETAIL_ISSUE(n0, #columns "k32.s32.s8.s8", n0, "%" #n2 ", %" #n1 ", p", "+r"); \
                else if constexpr(std::is_same_v<T, float>) \
                    ALPAKA_DETAIL_ISSUE(n0, #columns "k8.f32.tf32.tf32", n0, "%" #n2 ", %" #n1 ", p, 1, 1", "+f"); \
                else if constexpr(std::is_same_v<T, Half>) \
                { \
                    ALPAKA_DETAIL_ISSUE_16_BITS(n0, #columns "k16.f32.f16.f16", n0, n1, n2, __VA_ARGS__); \
                } \
                else \
                { \
                    ALPAKA_DETAIL_ISSUE_16_BITS(n0, #columns "k16.f32.bf16.bf16", n0, n1, n2, __VA_ARGS__); \
                } \
            } \
        }

    ALPAKA_DETAIL_WGMMA(16, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    ALPAKA_DETAIL_WGMMA(32, 16, 17, 18, 19, 20, 21, 22, 23, 24);
    ALPAKA_DETAIL_WGMMA(64, 32, 33, 34, 35, 36, 37, 38, 39, 40);
    ALPAKA_DETAIL_WGMMA(128, 64, 65, 66, 67, 68, 69, 70, 71, 72);
    ALPAKA_DETAIL_WGMMA(256, 128, 129, 130, 131, 132, 133, 134, 135, 136);

#    undef ALPAKA_DETAIL_WGMMA
#    undef ALPAKA_DETAIL_ISSUE_16_BITS
#    undef ALPAKA_DETAIL_ISSUE
#    undef ALPAKA_DETAIL_SUM
#    undef ALPAKA_DETAIL_NUMBER
}
#endif
