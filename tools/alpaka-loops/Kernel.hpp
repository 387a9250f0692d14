// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the first half of the pass leaves for the second. The compiler's own passes run between the two.

#include "Markers.hpp"

#include <optional>

namespace alpaka::loops
{
    inline constexpr char const* passName = "alpaka-loops";

    //! The parameters of a block's function. The marker `RunBlock` has them too, followed by the others of a Kernel.
    enum BlockParameter : unsigned
    {
        stateParameter,
        widthParameter,
        rowsParameter,
        dynamicSharedParameter,
        sharedCapacityParameter,
        blockParameterCount
    };

    struct Kernel
    {
        //! Keeps the other members in the attributes of `thread`.
        void record() const;

        [[nodiscard]] static std::optional<Kernel> recordedIn(Function& thread);

        static void forgetIn(Function& copy);

        //! These are remarks, which `-Rpass=alpaka-loops` and `-Rpass-missed=alpaka-loops` show.
        void reportLoops(Twine const& blocks) const;
        void reportFibers(Twine const& blocks, Error reason) const;

        Function* thread; //!< It runs one thread, and has every call inlined that matters.
        Function* block; //!< A declaration, to be defined as running a block. Null if no call of it is left.
        unsigned lanes;
        unsigned minWidthWithoutCut;
        StringRef name;
        bool mayHideWaits; //!< Whether the thread may wait in places that have no poll.
    };
}
