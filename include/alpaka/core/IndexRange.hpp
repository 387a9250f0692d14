// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Integer.hpp>

#include <cstdint>

namespace alpaka::detail
{
    //! The half-open range [first, last) of linear indices.
    struct IndexRange
    {
        std::uint64_t first;
        std::uint64_t last;

        [[nodiscard]] std::uint64_t size() const
        {
            return last - first;
        }

        //! One of `parts` consecutive pieces, whose sizes differ by at most one.
        [[nodiscard]] IndexRange part(std::uint64_t index, std::uint64_t parts) const
        {
            auto const least = size() / parts;
            auto const larger = size() % parts;
            auto const start = first + index * least + min(index, larger);
            return {start, start + least + (index < larger ? 1 : 0)};
        }
    };
}
