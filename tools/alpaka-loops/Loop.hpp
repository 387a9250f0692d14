// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Body.hpp"

namespace alpaka::loops
{
    //! A counted loop around what was a body.
    struct CountedLoop
    {
        //! The loop may run no iteration.
        static CountedLoop around(Body body, Value* first, Value* end, unsigned step = 1);

        //! Tells the vectoriser that the iterations are independent, unless they share something that a race-free
        //! kernel may share. It also keeps the loop from being unrolled before it gets there.
        void markAsThreads() const;

        Body body; //!< One iteration.
        PHINode* index;
    };

    //! Lets the loops over threads be unrolled again.
    void allowUnrolling(Function& function);
}
