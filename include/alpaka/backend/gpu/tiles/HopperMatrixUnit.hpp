// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Whole tiles by `wgmma`. What that cannot take goes to `mma.sync`, which has the same layout.

#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/backend/contract/tiles/MatrixUnit.hpp>
#include <alpaka/backend/contract/tiles/SwizzledTile.hpp>
#include <alpaka/backend/gpu/tiles/NvidiaMatrixUnit.hpp>
#include <alpaka/backend/gpu/tiles/SharedAddress.hpp>
#include <alpaka/backend/gpu/tiles/Wgmma.hpp>
#include <alpaka/backend/gpu/vendor/CudaRt.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

#if ALPAKA_DETAIL_SM_90A
template<>
struct alpaka::detail::tiling::MatrixUnit<alpaka::detail::gpu::Launcher<alpaka::ApiCudaRt>> : gpu::MmaSyncUnit
{
    //! The narrowest and widest types need both operands in shared memory, with their lines along the depth.
    template<typename TOperand, int TWarps, typename TLeft, typename TRight>
    static constexpr bool multipliesTiles = TLeft::rows % (TWarps * blockSide) == 0
                                         && (isFloat16<TOperand>
                                             || ((std::is_same_v<TOperand, Tf32Operand>
                                                  || (std::is_same_v<TOperand, std::int8_t> && TRight::rows % 32 == 0))
                                                 && TLeft::isStaged && !TLeft::isColumnMajor && TRight::isColumnMajor));

    //! It returns when the product is complete. Meanwhile the block's other warps keep the tensor cores busy.
    template<bool TAccumulates, int TWarps, typename TSum, typename TLeft, typename TRight>
    __device__ static ALPAKA_FN_INLINE void multiplyTiles(TSum& sum, TLeft left, TRight const& right, int warp)
    {
        constexpr int depth = 32 / sizeof(typename TRight::Element);
        if constexpr(!TLeft::isStaged)
            pin(left);
        pin<TAccumulates>(sum);
        asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
        ALPAKA_UNROLL()
        for(int k = 0; k != TRight::rows; k += depth)
        {
            ALPAKA_UNROLL()
            for(int band = 0; band != TSum::rowSlots / 2; ++band)
            {
                gpu::WgmmaLeft operand{};
                if constexpr(TLeft::isStaged)
                    operand.descriptor = describe(left, band * TWarps * blockSide, k) + warp / 4 * fourBands<TLeft>;
                else
                {
                    ALPAKA_UNROLL()
                    for(int i = 0; i != 4; ++i)
                        operand.words[i] = left.words[2 * band + i % 2][k / 8 + i / 2];
                }
                issueFrom<0, TLeft>(sum.words + 2 * band, operand, right.transposed(), k, TAccumulates || k != 0);
            }
        }
        asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
        pin(sum);
    }

private:
    //! How far apart two warp groups' rows of a left operand lie, in a descriptor's units.
    template<typename TTile>
    static constexpr unsigned fourBands = (TTile::isColumnMajor ? TTile::panelBytes : 64 * panelLineBytes) / 16;

    //! Covers the columns from `TFirst` on with the widest instructions that fit.
    template<int TFirst, typename TLeft, typename TRow, typename TRight>
    __device__ static ALPAKA_FN_INLINE void issueFrom(
        TRow* rows,
        gpu::WgmmaLeft const& left,
        TRight const& right,
        int k,
        bool accumulate)
    {
        constexpr int width = min<int>(std::bit_floor(unsigned{TRight::rows - TFirst}), 256);
        gpu::Wgmma<width>::
            template issue<typename TRight::Element, !TLeft::isStaged, TLeft::isColumnMajor, TRight::isColumnMajor>(
                rows[0] + TFirst / 4, rows[1] + TFirst / 4, left, describe(right, TFirst, k), accumulate);
        if constexpr(TFirst + width != TRight::rows)
            issueFrom<TFirst + width, TLeft>(rows, left, right, k, accumulate);
    }

    //! The descriptor of a tile from a corner on, where the tile's columns are the depth. Its fields, in units of 16
    //! bytes, are the address, the distance of two panels, and that of two groups of 8 lines. Bit 62 is the swizzle.
    template<typename TTile>
    __device__ static ALPAKA_FN_INLINE std::uint64_t describe(TTile const& tile, int row, int column)
    {
        constexpr std::uint32_t strides = swizzleLines * panelLineBytes / 16 | 1U << 30;
        auto const offset = static_cast<std::uint32_t>(tile.address(row, column) - tile.data);
        std::uint32_t const start = (gpu::sharedAddress(tile.data) & 0x3ffff) / 16;
        return std::uint64_t{strides} << 32 | (start + (offset / 16 | TTile::panelBytes / 16 << 16));
    }

    //! Keeps the compiler from moving work on these registers in among the instructions, which run on their own.
    //! Without `TKeeps`, it need not set them either.
    template<bool TKeeps = true, typename TValues>
    __device__ static ALPAKA_FN_INLINE void pin(TValues& values)
    {
        ALPAKA_UNROLL()
        for(auto& row : values.words)
        {
            ALPAKA_UNROLL()
            for(auto& word : row)
                if constexpr(!std::is_same_v<typename TValues::Word, float>)
                    asm volatile("" : "+r"(word)::"memory");
                else if constexpr(TKeeps)
                    asm volatile("" : "+f"(word)::"memory");
                else
                    asm volatile("" : "=f"(word)::"memory");
        }
    }
};
#endif
