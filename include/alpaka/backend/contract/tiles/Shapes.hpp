// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: the shapes of tiles that suit a back end.

#include <boost/mp11/list.hpp>

#include <cstddef>

namespace alpaka::detail::tiling
{
    //! A team computes `TRows` by `TColumns` of a product, `TDepth` terms at a step.
    template<int TRows, int TColumns, int TDepth>
    struct Sides
    {
        static constexpr int rows = TRows;
        static constexpr int columns = TColumns;
        static constexpr int depth = TDepth;
    };

    //! Modest numbers, measured nowhere. They must be the same in every pass of a compiler.
    struct PortableShapes
    {
        //! The shapes for operands of `T`, from large to small. Each is a kernel; the host picks one for each call.
        template<typename T>
        using Free = boost::mp11::mp_list<Sides<64, 64, sizeof(T) == 8 ? 16 : 32>>;

        //! The same where the program has fixed the columns, as for the heads of an attention.
        template<typename T, int TColumns>
        using WithColumns = boost::mp11::mp_list<Sides<64, TColumns, sizeof(T) == 8 ? 16 : 32>>;

        //! The threads of a team. A warp has whole bands, so more than one for each band would be idle.
        static constexpr unsigned threadsFor(int /* rows */)
        {
            return 128;
        }

        //! Whether two blocks with loaders should share the tiles that both stage.
        static constexpr bool worksInPairs(int /* rows */, int /* columns */)
        {
            return false;
        }

        //! How many steps of a staged loop should fit into shared memory, where there are no loaders.
        static constexpr std::size_t stages = 2;
    };

    //! A back end with warps specialises this for its launcher, and derives from the portable shapes.
    template<typename TLauncher>
    struct TileShapes : PortableShapes
    {
    };
}
