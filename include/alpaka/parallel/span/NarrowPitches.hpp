// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A GPU multiplies an index by a 32-bit pitch and adds that to an address in one instruction. A 64-bit pitch takes
//! five, which makes a stencil wait for its arithmetic. So a kernel may ask the host whether its spans allow the
//! former.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/vec/Operations.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! True of a span whose pitches fit an int, and of whatever is no span.
    template<typename TArg>
    bool hasNarrowPitches([[maybe_unused]] TArg const& argument)
    {
        if constexpr(isSpan<TArg>)
            for(auto const pitch : castVec<std::ptrdiff_t>(argument.pitches()))
                if(pitch != static_cast<int>(pitch))
                    return false;
        return true;
    }

    template<typename TArg>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE TArg const& withNarrowPitches(TArg const& argument)
    {
        return argument; // NOLINT(bugprone-return-const-ref-from-parameter): it is passed straight on
    }

    //! The same span, of which the compiler now knows that its pitches fit an int. \pre They do.
    template<typename T, std::size_t N, typename TLayout>
    ALPAKA_FN_HOST_ACC ALPAKA_FN_INLINE Span<T, N, TLayout> withNarrowPitches(Span<T, N, TLayout> const& elements)
    {
        return {elements.data(), elements.extents(), castVec<int>(elements.pitches())};
    }
}
