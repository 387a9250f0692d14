// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the instructions with which warps multiply tiles. Without them, each thread multiplies and adds.

#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/backend/contract/tiles/LaneLayout.hpp>

#include <type_traits>

namespace alpaka::detail::tiling
{
    //! Stands for operands of `float` that may lose all but 10 bits of their fractions.
    struct Tf32Operand
    {
    };

    //! An instruction adds the product of two fragments to a block. It derives from this, and has the static function
    //! `multiplyAdd(acc, block, left, right)`, whose last three arguments are LaneValues.
    //!
    //! A fragment is a band of `TDepth` columns: of the left operand, or of the transpose of the right one. A lane has
    //! the same rows as in a tile. `TGroups` groups take turns along them in runs of `TRun`; with 1, each has them
    //! whole. The order of the columns cannot matter to a sum, so the library may use other runs for both operands.
    //!
    //! It may have `loadFragment(swizzledTile, row, column, lane)`, constrained to the tiles that it reads faster.
    template<int TDepth, int TGroups, int TRun>
    struct WarpInstruction
    {
        static constexpr int depth = TDepth;
        static constexpr int groups = TGroups;
        static constexpr int run = TRun;

        //! Whether the block's columns go to the groups one by one, and not in the layout's runs. The library then
        //! reorders the right fragment's rows to match.
        static constexpr bool interleavesColumns = false;
    };

    //! An instruction for `TWide` that stands in for a narrower type. Its products are exact, and its sums no worse.
    template<typename TInstruction, typename TWide>
    struct Widening : TInstruction
    {
        using Wide = TWide;
    };

    template<typename TLayout>
    struct PortableMatrixUnit
    {
        using Layout = TLayout; //!< A LaneLayout, for every tile.

        //! The WarpInstruction for operands of this type, or void.
        template<typename TOperand>
        using Instruction = void;

        //! Whether it has `multiplyTiles<TOperand, TAccumulates>(sum, left, right, warp)`, by which all warps multiply
        //! these tiles at once.
        template<typename TOperand, int TWarps, typename TLeft, typename TRight>
        static constexpr bool multipliesTiles = false;
    };

    //! A back end specialises this for its launcher, and derives from a PortableMatrixUnit. It may differ between the
    //! passes of a compiler, so no kernel's type depends on it.
    template<typename TLauncher>
    struct MatrixUnit
    {
    };

    template<typename TAcc, typename TOwn = MatrixUnit<typename TAcc::Launcher>>
    using MatrixUnitOf
        = std::conditional_t<std::bool_constant<requires {
                                 typename TOwn::Layout;
                             }>::value, TOwn, PortableMatrixUnit<LaneLayout<minWarpSizeOf<TAcc>, 4, 2, true>>>;
}
