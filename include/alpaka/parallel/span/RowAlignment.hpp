// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/parallel/Span.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! How many elements lie between the start of a line of `lineBytes` and column `x`, if that is the same in every
    //! row, and otherwise 0.
    //!
    //! A kernel leaves so many threads idle at the start of a row, so that each warp writes whole lines. A GPU must
    //! read memory that a warp writes only in part, which costs a stencil a quarter of its speed.
    template<typename T, std::size_t N, typename TLayout>
    unsigned leadInLine(Span<T, N, TLayout> const& array, std::size_t x, std::size_t lineBytes)
    {
        auto const pitches = castVec<std::size_t>(array.pitches());
        for(std::size_t d = 0; d + 1 != N; ++d)
            if(pitches[d] % lineBytes != 0)
                return 0;
        if(pitches.x() != sizeof(T) || lineBytes % sizeof(T) != 0 || array.extent(N - 1) * sizeof(T) <= 4 * lineBytes)
            return 0;
        return static_cast<unsigned>(
            (reinterpret_cast<std::uintptr_t>(array.data()) / sizeof(T) + x) % (lineBytes / sizeof(T)));
    }
}
