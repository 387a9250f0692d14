// SPDX-License-Identifier: MPL-2.0

#pragma once

namespace test
{
    //! Waits until `*turn` is `own`, passes the turn on, and returns it. No kernel can see the definition.
    int takeTurnElsewhere(int* turn, int own);
}
