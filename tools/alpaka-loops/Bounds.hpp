// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Turns a test of the thread's index, as in `if(t < stride)`, into the bound between two loops. Neither then needs a
//! mask, and the one that is left with nothing to do disappears.

#include "Body.hpp"

namespace alpaka::loops
{
    //! A body, and the indices for which it runs.
    struct Stretch
    {
        Body body;
        Value* first;
        Value* end;
    };

    //! Returns one stretch, or two in sequence. `index` stays below `count`.
    [[nodiscard]] SmallVector<Stretch, 2> splitAtBound(Body const& body, Marker index, Value* count);
}
