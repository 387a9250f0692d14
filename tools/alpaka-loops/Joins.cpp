// SPDX-License-Identifier: MPL-2.0

#include "Joins.hpp"

#include <llvm/IR/CFG.h>

#include <optional>

namespace alpaka::loops
{
    Joins::Joins(Cuts const& cuts)
    {
        // A search backwards finds each block later than all that post-dominate it.
        Blocks const order = blocksBefore(cuts.meetings(), cuts.body.blocks());
        DenseMap<BasicBlock*, unsigned> numbers{{nullptr, 0}};
        for(auto const [number, block] : enumerate(order))
            numbers[block] = number + 1;
        auto const common = [&](BasicBlock* a, BasicBlock* b)
        {
            while(a != b)
            {
                BasicBlock*& earlier = numbers[a] > numbers[b] ? a : b;
                earlier = m_joins[earlier];
            }
            return a;
        };
        auto const joinOf = [&](BasicBlock* block)
        {
            std::optional<BasicBlock*> join;
            if(cuts.meetingIn(block) == nullptr)
                for(BasicBlock* const next : successors(block))
                    if(leadsToCut(next))
                        join = common(join.value_or(next), next);
            return join.value_or(nullptr);
        };

        for(bool hasChanged = true; std::exchange(hasChanged, false);)
            for(BasicBlock* const block : order)
            {
                BasicBlock* const join = joinOf(block);
                hasChanged |= !leadsToCut(block) || m_joins[block] != join;
                m_joins[block] = join;
            }
    }
}
