// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The plumbing of the hand-written OpenMP versions.

namespace twin
{
    inline constexpr char const* name = "OpenMP";

    //! They have finished when they return.
    inline void finish()
    {
    }
}
