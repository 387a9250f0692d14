// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How tiles go through AMD's matrix instructions. `TBuiltins::multiplyAdd(acc, a, b, c)` is the instruction itself, on
//! one row of LaneValues each; the tests put a model of it there.
//!
//! A lane of those instructions has part of a row of A, but parts of a column of B and of the sum. With the operands
//! swapped they make the transposed sum, of which a lane has a row. So a sum can be the next product's left operand.

#include <alpaka/backend/contract/tiles/LaneLayout.hpp>
#include <alpaka/backend/contract/tiles/LaneValues.hpp>
#include <alpaka/backend/contract/tiles/MatrixUnit.hpp>
#include <alpaka/core/Half.hpp>

#include <cstdint>
#include <type_traits>

namespace alpaka::detail::gpu
{
    //! A lane's `TRun` elements of a fragment go through the instruction `TWidth` at a time.
    template<typename TBuiltins, int TGroups, int TRun, int TWidth, bool TInterleaves>
    struct AmdInstruction : tiling::WarpInstruction<TGroups * TRun, TGroups, TRun>
    {
        static constexpr bool interleavesColumns = TInterleaves;

        template<typename TBlock, typename TFragment>
        ALPAKA_DETAIL_TILE_FN static void multiplyAdd(
            auto const& acc,
            TBlock& block,
            TFragment const& left,
            TFragment const& right)
        {
            ALPAKA_UNROLL()
            for(int k = 0; k != TRun; k += TWidth)
                block = TBuiltins::multiplyAdd(
                    acc, right.template run<TWidth>(0, k), left.template run<TWidth>(0, k), block);
        }
    };

    //! MFMA, on 64 lanes. An instruction takes `TInt8Width` bytes of a lane: 4 on gfx90a, and 8 from gfx940 on.
    template<typename TBuiltins, int TInt8Width>
    struct MfmaUnit : tiling::PortableMatrixUnit<tiling::LaneLayout<64, 4, 4, false>>
    {
        template<typename TOperand>
        using Instruction = std::conditional_t<
            std::is_same_v<TOperand, std::int8_t>,
            AmdInstruction<TBuiltins, 4, TInt8Width, TInt8Width, false>,
            AmdInstruction<TBuiltins, 4, 4, isFloat16<TOperand> ? 4 : 1, std::is_same_v<TOperand, double>>>;
    };

    //! WMMA of gfx11, on 32 lanes. Both halves of the warp have each operand whole.
    template<typename TBuiltins>
    struct WmmaUnit : tiling::PortableMatrixUnit<tiling::LaneLayout<32, 2, 8, false>>
    {
        template<typename TOperand>
        using Instruction = std::conditional_t<
            isFloat16<TOperand> || std::is_same_v<TOperand, std::int8_t>,
            AmdInstruction<TBuiltins, 1, 16, 16, true>,
            void>;
    };
}
