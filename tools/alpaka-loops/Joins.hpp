// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Cuts.hpp"

#include <llvm/ADT/DenseMap.h>

namespace alpaka::loops
{
    //! Where the ways out of a branch join again. These are post-dominators, in the graph that ends at the cuts and
    //! lacks the blocks from which none can be reached: a thread that goes there is not waited for.
    class Joins
    {
    public:
        explicit Joins(Cuts const& cuts);

        [[nodiscard]] bool leadsToCut(BasicBlock* block) const
        {
            return m_joins.contains(block);
        }

        //! Null if the ways lead to different cuts. \pre The block leads to a cut.
        [[nodiscard]] BasicBlock* after(BasicBlock* block) const
        {
            return m_joins.lookup(block);
        }

    private:
        DenseMap<BasicBlock*, BasicBlock*> m_joins;
    };
}
