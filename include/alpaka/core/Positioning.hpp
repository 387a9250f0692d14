// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Types that select a level of the grid, block and thread hierarchy.

namespace alpaka
{
    //! What an index or extent is measured within.
    namespace origin
    {
        struct Grid;
        struct Block;
        struct Thread;
    }

    //! What an index or extent counts.
    namespace unit
    {
        struct Blocks;
        struct Threads;
        struct Elems;
    }

    using origin::Block;
    using origin::Grid;
    using origin::Thread;
    using unit::Blocks;
    using unit::Elems;
    using unit::Threads;

    //! What competes for an atomic variable.
    namespace hierarchy
    {
        //! The threads of one block.
        struct Threads
        {
        };

        //! The blocks of one grid.
        struct Blocks
        {
        };

        //! All grids on the device.
        struct Grids
        {
        };
    }
}
