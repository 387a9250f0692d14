// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `mma.sync` and `ldmatrix`, from sm_80 on.

#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/MatrixUnit.hpp>
#include <alpaka/backend/gpu/Launcher.hpp>
#include <alpaka/backend/gpu/tiles/SharedAddress.hpp>
#include <alpaka/core/BitCast.hpp>
#include <alpaka/core/Half.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstdint>
#include <type_traits>

#if BOOST_ARCH_PTX && __CUDA_ARCH__ >= 800
namespace alpaka::detail::gpu
{
    //! A fragment has two rows of two registers for each lane, whatever the type. An instruction makes half a block.
    template<typename TOperand, typename T = std::conditional_t<std::is_empty_v<TOperand>, float, TOperand>>
    struct MmaSync : tiling::WarpInstruction<max<int>(32 / sizeof(T), 8), 4, max<int>(4 / sizeof(T), 2)>
    {
        using Fragment = tiling::LaneValues<T, 2, MmaSync::depth / 4>;
        using Sum = tiling::SumOf<T>;

        __device__ static ALPAKA_FN_INLINE void multiplyAdd(
            auto const& /* acc */,
            tiling::LaneValues<Sum, 2, 4>& block,
            Fragment const& left,
            Fragment const& right)
        {
            ALPAKA_UNROLL()
            for(int half = 0; half != 2; ++half)
                issue(block.words[0] + 2 * half, block.words[1] + 2 * half, left.words, right.words[half]);
        }

        //! Each lane names a chunk of one of four 8 by 8 matrices. Only those of 16 bits can be transposed on the way.
        template<typename TTile>
        requires(sizeof(T) == 2 || (sizeof(T) == 1 && !TTile::isColumnMajor))
        __device__ static ALPAKA_FN_INLINE Fragment loadFragment(TTile const& tile, int row, int column, unsigned lane)
        {
            unsigned const line = lane % 8;
            unsigned const down = lane / 16 * 8;
            unsigned const across = lane / 8 % 2 * (MmaSync::depth / 2);
            Fragment fragment;
            auto& [upper, lower] = fragment.words;
            if constexpr(TTile::isColumnMajor)
                asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                             : "=r"(upper[0]), "=r"(upper[1]), "=r"(lower[0]), "=r"(lower[1])
                             : "r"(sharedAddress(tile.from(down, across + line).address(row, column)))
                             : "memory");
            else
                asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                             : "=r"(upper[0]), "=r"(upper[1]), "=r"(lower[0]), "=r"(lower[1])
                             : "r"(sharedAddress(tile.from(down + line, across).address(row, column)))
                             : "memory");
            return fragment;
        }

    private:
        using Word = typename Fragment::Word;

        __device__ static ALPAKA_FN_INLINE void issue(Sum* upper, Sum* lower, Word const (*a)[2], Word const* b)
        {
#    define ALPAKA_DETAIL_MMA(form, sum, operand) \
        asm volatile( \
            "mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
            : sum(upper[0]), sum(upper[1]), sum(lower[0]), sum(lower[1]) \
            : operand(a[0][0]), operand(a[1][0]), operand(a[0][1]), operand(a[1][1]), operand(b[0]), operand(b[1]))
#    define ALPAKA_DETAIL_BITS(word) "r"(bitCast<std::uint32_t>(word))
            if constexpr(std::is_same_v<T, Half>)
                ALPAKA_DETAIL_MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f", "r");
            else if constexpr(std::is_same_v<T, BFloat16>)
                ALPAKA_DETAIL_MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f", "r");
            else if constexpr(std::is_same_v<T, std::int8_t>)
                ALPAKA_DETAIL_MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r", "r");
            else if constexpr(std::is_same_v<T, float>)
                ALPAKA_DETAIL_MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f", ALPAKA_DETAIL_BITS);
            else if constexpr(__CUDA_ARCH__ >= 900)
                ALPAKA_DETAIL_MMA("m16n8k8.row.col.f64.f64.f64.f64", "+d", "d");
            else
            {
                ALPAKA_UNROLL()
                for(int k = 0; k != 2; ++k)
                {
                    issueEightRows(upper, a[0][k], b[k]);
                    issueEightRows(lower, a[1][k], b[k]);
                }
            }
#    undef ALPAKA_DETAIL_BITS
#    undef ALPAKA_DETAIL_MMA
        }

        __device__ static ALPAKA_FN_INLINE void issueEightRows(double* sum, double a, double b)
        {
            asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                         : "+d"(sum[0]), "+d"(sum[1])
                         : "d"(a), "d"(b));
        }
    };

    struct MmaSyncUnit : tiling::PortableMatrixUnit<tiling::LaneLayout<32, 4, 2, true>>
    {
        //! An H100's tensor cores multiply doubles as fast as its cores do floats, and come closer to their peak.
        using ForFloat = std::conditional_t<__CUDA_ARCH__ == 900, tiling::Widening<MmaSync<double>, double>, void>;

        template<typename TOperand>
        using Instruction = std::conditional_t<std::is_same_v<TOperand, float>, ForFloat, MmaSync<TOperand>>;
    };
}

template<typename TApi>
struct alpaka::detail::tiling::MatrixUnit<alpaka::detail::gpu::Launcher<TApi>> : gpu::MmaSyncUnit
{
};
#endif
