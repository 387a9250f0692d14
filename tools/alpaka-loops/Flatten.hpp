// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Inlines into a thread's function all that may hold a cut or touch the accelerator.

#include "Markers.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace alpaka::loops
{
    using Functions = SmallPtrSet<Function const*, 16>;

    //! Adds all that call them, directly or through others.
    [[nodiscard]] Functions withCallers(Functions functions);

    //! The functions that call such a marker, directly or through others.
    [[nodiscard]] Functions callersOf(Module const& module, function_ref<bool(Marker)> isWanted);

    //! Replaces each question whether loops are on, and deletes the branch not taken.
    void answerWhetherOn(Function& function, bool areOn);

    enum class Inlining
    {
        MarkedOnly,
        Generous //!< Also each function that is given a pointer, unless it asks not to be inlined.
    };

    //! The `marked` functions are inlined even if they ask not to be.
    [[nodiscard]] Error flatten(Function& thread, Functions const& marked, Inlining inlining = Inlining::Generous);
}
