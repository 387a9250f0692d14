// SPDX-License-Identifier: MPL-2.0

struct Twice
{
    void operator()(auto i, auto x) const
    {
        x[i] *= 2;
    }
};

#include "python-1.inc"
