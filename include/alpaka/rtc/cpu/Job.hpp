// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/backend/cpu/fiber/Stack.hpp>

#include <cstddef>

namespace alpaka::detail::jit
{
    //! Some blocks of a launch, as a program hands them to a library of kernels. Different compilers may build the two,
    //! so its layout must stay simple.
    struct Job
    {
        std::size_t kernel;
        void const* const* arguments;
        unsigned blocks[3]; //!< x first.
        unsigned threads[3];
        IndexRange range;

        //! The fibers' stacks are the program's, so that a hundred libraries need no more than one.
        void* stacks;
        cpu::Stack& (*stackAt)(void* stacks, std::size_t number);

        //! Throws in the program. An exception of the library's own could outlive the library's code.
        void (*fail)(void const* context, char const* reason);
        void const* context;
    };

    //! The one function that such a library exports.
    inline constexpr char const* libraryEntry = "alpakaRunJob";
}
