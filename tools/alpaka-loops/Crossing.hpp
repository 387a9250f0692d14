// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Carries values across the cuts, so that each region uses only what it or the meeting before it defines.
//!
//! A uniform value is kept once. One that follows from the thread's index is computed again, so that addresses stay
//! visibly consecutive. Only the others take an array.

#include "Cuts.hpp"
#include "Uniformity.hpp"

namespace alpaka::loops
{
    void carryValuesAcross(Cuts const& cuts, Uniformity const& uniformity);

    //! Deletes each store that only puts back what its region has taken out of the same place.
    void dropIdleSaves(Body const& region);
}
