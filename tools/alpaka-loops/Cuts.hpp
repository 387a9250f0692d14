// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The places where threads wait for each other. A region is the code from one of them to the next.

#include "Frame.hpp"

#include <llvm/ADT/MapVector.h>

namespace alpaka::loops
{
    struct Cut
    {
        CallInst* call;
        BasicBlock* arrival; //!< What each thread runs last before it waits.
        BasicBlock* meeting; //!< What runs once, when all have arrived.
        BasicBlock* departure; //!< What each thread runs first afterwards.
        bool isMasked = false; //!< Whether some threads may have returned before.
    };

    //! The cuts of one body, which it gives blocks of their own. For a block's threads those are the barriers, and for
    //! a warp's lanes the warp operations too.
    class Cuts
    {
    public:
        Cuts(Body const& body, Group group);

        [[nodiscard]] auto all()
        {
            return make_second_range(m_byMeeting);
        }

        [[nodiscard]] auto all() const
        {
            return make_second_range(m_byMeeting);
        }

        [[nodiscard]] SmallVector<BasicBlock*> meetings() const;

        //! Null for any other block.
        [[nodiscard]] Cut const* meetingIn(BasicBlock* block) const;

        //! The first block of each region.
        [[nodiscard]] SmallVector<BasicBlock*> regionStarts() const;

        //! Regions overlap where ways from two cuts join.
        [[nodiscard]] Blocks regionFrom(BasicBlock* start) const;

        Body const body;
        Group const group;

    private:
        MapVector<BasicBlock*, Cut> m_byMeeting;
    };
}
