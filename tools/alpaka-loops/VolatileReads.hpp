// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A thread may wait for another by reading volatile memory, of which the library alone would learn nothing.

#include "Markers.hpp"

namespace alpaka::loops
{
    //! Inserts a call of `hook`, with the address, behind each such read in `thread` and in all that it calls. The
    //! fibers run the same functions, and so get the calls too.
    void reportVolatileReads(Function& thread, Function& hook);
}
