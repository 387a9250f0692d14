// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Markers.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace alpaka::loops
{
    using Blocks = SmallSetVector<BasicBlock*, 16>;

    //! Code that each thread of a group runs. It may use values from outside, which are the same in all threads, but
    //! none of its own is used outside.
    struct Body
    {
        BasicBlock* preheader; //!< It runs once for the group, and is the only way to `entry`.
        BasicBlock* entry;
        BasicBlock* exit; //!< The first block behind the body. It has no phis.

        //! In reverse post-order.
        [[nodiscard]] Blocks blocks() const;

        [[nodiscard]] SmallVector<CallInst*> callsOf(function_ref<bool(Marker)> isWanted) const;

        [[nodiscard]] SmallVector<CallInst*> callsOf(Marker marker) const;

        //! Replaces each call of a marker by what `build` inserts before it.
        void substitute(Marker marker, function_ref<Value*(IRBuilder<>&)> build) const;

        //! Moves to the preheader what is the same in all threads, and safe to compute whether or not they would.
        void hoistInvariants() const;

        //! Puts a new block first, which branches to the old entry.
        [[nodiscard]] BasicBlock* prependBlock(Twine const& name);

        [[nodiscard]] BasicBlock* createBlock(Twine const& name) const;
    };

    //! Whether the value is the same in all threads because it comes from outside these blocks. A thread's own
    //! variables do not count, although they are allocated outside.
    [[nodiscard]] bool isInvariant(Value const* value, Blocks const& blocks);

    //! Marks the memory as that of the whole block.
    AllocaInst* markShared(AllocaInst* memory);

    [[nodiscard]] bool isPrivateMemory(Value const* value);

    //! The blocks that `first` reaches, itself included, without entering one that `isEnd`. In reverse post-order.
    [[nodiscard]] Blocks blocksFrom(BasicBlock* first, function_ref<bool(BasicBlock*)> isEnd);

    //! The blocks among `within` from which a way leads to one of `last`, without entering one that `isEnd`.
    [[nodiscard]] Blocks blocksBefore(
        ArrayRef<BasicBlock*> last,
        Blocks const& within,
        function_ref<bool(BasicBlock*)> isEnd = nullptr);

    //! The blocks on the ways to a return or a cut. It leaves out those that only lead to an exception, or handle one.
    [[nodiscard]] Blocks blocksThatGoOn(Function& function);

    //! Copies blocks, and returns the copy of the first. `copies` may say beforehand where their ways out lead.
    //! \pre The first block has no phis.
    BasicBlock* copyBlocks(Blocks const& blocks, ValueToValueMapTy& copies);
}
