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
    //! Where each way into a block computes the same, the block computes it instead. The optimiser leaves such phis,
    //! which would seem to vary behind any branch that does.
    void foldRepeatedComputations(Body const& body);

    void carryValuesAcross(Cuts const& cuts, Uniformity const& uniformity);

    //! Deletes each store that only puts back what its region has taken out of the same place.
    void dropIdleSaves(Body const& region);
}
