// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Common.hpp>

namespace alpaka::detail
{
    enum class Shuffle
    {
        Indexed,
        Up,
        Down,
        Xor
    };

    //! The lane whose value `lane` gets.
    template<Shuffle TKind>
    ALPAKA_FN_HOST_ACC constexpr unsigned sourceLane(unsigned lane, unsigned selector, unsigned width)
    {
        unsigned const position = lane & (width - 1);
        if constexpr(TKind == Shuffle::Indexed)
            return lane - position + (selector & (width - 1));
        else if constexpr(TKind == Shuffle::Up)
            return selector <= position ? lane - selector : lane;
        else if constexpr(TKind == Shuffle::Down)
            return selector < width - position ? lane + selector : lane;
        else
            return (lane ^ selector) < lane - position + width ? lane ^ selector : lane;
    }
}
