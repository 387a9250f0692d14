// SPDX-License-Identifier: MPL-2.0

#pragma once

#include "Engine.hpp"

namespace alpaka::lowering
{
    //! A block's threads take turns, so in shared memory a plain update is atomic. And a minimum or a maximum that
    //! changes nothing need not take the cache line from the other cores.
    void cheapenAtomics(Function& function);

    //! Tells the checker of each atomic. A volatile store counts as one, and so does a volatile load that steers its
    //! thread, as that of a flag does. Other volatile loads can still race.
    void showAtomicsToChecker(Function& function);
}
