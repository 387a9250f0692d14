// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The memory of a block: its shared variables, and what its threads keep from one loop to the next. All of it lies on
//! the stack, where the optimiser can tell each array from the others and from the kernel's data.

#include "Body.hpp"

#include <cstdint>

namespace alpaka::loops
{
    //! The threads that wait for each other at a cut: a block, or a warp.
    struct Group
    {
        Marker index; //!< What numbers the threads.
        unsigned capacity;

        static constexpr Group block()
        {
            return {Marker::Rank, maxBlockThreads};
        }

        static constexpr Group warp(unsigned lanes)
        {
            return {Marker::Lane, lanes};
        }

        [[nodiscard]] bool isWarp() const
        {
            return index == Marker::Lane;
        }
    };

    //! One value for the whole group.
    [[nodiscard]] AllocaInst* createScalar(Function& function, Type* type, Twine const& name);

    //! One value for each thread.
    class ThreadArray
    {
    public:
        ThreadArray(Function& function, Group group, Type* type, Twine const& name);

        //! These three are about the running thread's element.
        [[nodiscard]] Value* address(IRBuilder<>& builder) const;
        [[nodiscard]] Value* load(IRBuilder<>& builder) const;
        StoreInst* store(IRBuilder<>& builder, Value* value) const;

        [[nodiscard]] AllocaInst* memory() const
        {
            return m_memory;
        }

    private:
        Marker m_index;
        Type* m_type;
        Type* m_element; //!< A bit is stored as a byte, since only those are vectorised.
        AllocaInst* m_memory;
    };

    //! Gives each shared variable its memory, and returns how many bytes they take together.
    std::uint64_t allocateSharedVariables(Body const& body);

    //! Gives each thread a copy of its own of the local variables that may live across a cut.
    [[nodiscard]] Error separateLocalVariables(Body const& body);

    //! Declines if the function takes more of the stack than a system thread can surely spare.
    [[nodiscard]] Error checkFrameSize(Function const& function);
}
