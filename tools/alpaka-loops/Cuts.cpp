// SPDX-License-Identifier: MPL-2.0

#include "Cuts.hpp"

namespace alpaka::loops
{
    Cuts::Cuts(Body const& whole, Group threads) : body(whole), group(threads)
    {
        for(CallInst* const call : body.callsOf(group.isWarp() ? isCut : isBarrier))
        {
            BasicBlock* const arrival = call->getParent();
            BasicBlock* const meeting = arrival->splitBasicBlock(call, "meeting");
            BasicBlock* const departure = meeting->splitBasicBlock(call->getNextNode(), "departure");
            m_byMeeting.insert({meeting, {call, arrival, meeting, departure}});
        }
    }

    SmallVector<BasicBlock*> Cuts::meetings() const
    {
        return to_vector(make_first_range(m_byMeeting));
    }

    Cut const* Cuts::meetingIn(BasicBlock* block) const
    {
        auto const* const found = m_byMeeting.find(block);
        return found == m_byMeeting.end() ? nullptr : &found->second;
    }

    SmallVector<BasicBlock*> Cuts::regionStarts() const
    {
        SmallVector<BasicBlock*> starts{body.entry};
        for(Cut const& cut : all())
            starts.push_back(cut.departure);
        return starts;
    }

    Blocks Cuts::regionFrom(BasicBlock* start) const
    {
        return blocksFrom(start, [&](BasicBlock* block) { return block == body.exit || meetingIn(block) != nullptr; });
    }
}
