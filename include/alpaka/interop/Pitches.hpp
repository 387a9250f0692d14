// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A compiled kernel gets only the address of an array. If it takes padded rows for dense ones, it is right on a CPU
//! and wrong on a GPU. So a launch refuses an array with gaps, unless another argument can tell the kernel of them.

#include <alpaka/api/host/memory/ViewTraits.hpp>
#include <alpaka/parallel/Span.hpp>
#include <alpaka/vec/Operations.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Whether `argument` is the pitch of `dimension`, in bytes, elements or rows, or is a struct that may hold it.
    //! The kernel receives it as a `TValue`, and learns no pitch from what a launch converts, such as a texture.
    template<typename TValue, typename TArg, typename TPitches>
    bool mayTellPitch(
        [[maybe_unused]] TArg const& argument,
        [[maybe_unused]] TPitches const& pitches,
        [[maybe_unused]] std::size_t dimension)
    {
        if constexpr(std::is_integral_v<TArg>)
        {
            for(auto later = dimension + 1; later != Dim<TPitches>::value; ++later)
                if(pitches[later] != 0 && std::cmp_equal(+argument, pitches[dimension] / pitches[later]))
                    return true;
            return std::cmp_equal(+argument, pitches[dimension]);
        }
        else
            return std::is_class_v<TArg> && std::is_same_v<TArg, TValue>;
    }

    //! Whether an argument has rows, of which the kernel gets only the address.
    template<typename TArg, typename TValue>
    concept LosesPitches = std::is_pointer_v<TValue> && Spannable<TArg const&> && (Dim<TArg>::value > 1);

    template<typename TValue, typename TArg>
    void checkPitchesOf(
        [[maybe_unused]] auto const& kernel,
        [[maybe_unused]] std::size_t position,
        [[maybe_unused]] TArg const& argument,
        [[maybe_unused]] auto const& isTold)
    {
        if constexpr(LosesPitches<TArg, TValue>)
        {
            auto const extents = castVec<std::ptrdiff_t>(getExtents(argument));
            auto const pitches = castVec<std::ptrdiff_t>(getPitchesInBytes(argument));
            for(std::size_t d = 0; d + 1 != Dim<TArg>::value; ++d)
            {
                bool const hasGaps = extents[d] > 1 && pitches[d] != extents[d + 1] * pitches[d + 1];
                if(hasGaps && extents.min() > 0 && !isTold(pitches, d))
                    kernel.refuse(
                        {"gets an array with gaps as argument ",
                         position,
                         ", but not its pitch of ",
                         pitches[d],
                         " bytes; pass that too, allocate with Dense{}, or pass data() if the kernel knows it"});
            }
        }
    }

    //! The kernel receives `args` as `TValues`. `kernel.refuse` throws.
    template<typename... TValues, typename... TArgs>
    void checkPitches([[maybe_unused]] auto const& kernel, TArgs const&... args)
    {
        [[maybe_unused]] auto const isTold = [&]([[maybe_unused]] auto const& pitches, [[maybe_unused]] std::size_t d)
        { return (mayTellPitch<TValues>(args, pitches, d) || ...); };
        [[maybe_unused]] std::size_t position = 0;
        (checkPitchesOf<TValues>(kernel, ++position, args, isTold), ...);
    }
}
