// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What alpaka-cc's runtime knows of a kernel. tools/alpaka-cc/lowering/Entries.cpp writes these structs.

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::dialect
{
    //! A launch's block of arguments has at least this size. The loops over a block's threads get a copy of that much,
    //! which no store of the kernel can alias.
    inline constexpr std::size_t leadingArgumentBytes = 256;

    struct CompiledKernel
    {
        //! Where it lies in the block of arguments.
        struct Parameter
        {
            std::uint64_t offset;
            std::uint64_t bytes;
        };

        char const* name;
        Parameter const* parameters;

        //! Runs the thread that the built-in variables name.
        void (*runThread)(void const* arguments);

        //! Runs `count` blocks from the one that they name. It returns false, and runs nothing, if these need fibers.
        //! Null if they always do.
        bool (*runAsLoops)(void const* arguments, std::uint64_t count);

        unsigned parameterCount;
        bool mayWait; //!< Whether a thread may wait for another without a barrier, and so for another block.
    };
}
