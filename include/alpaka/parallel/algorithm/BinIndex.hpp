// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a histogram calls the user's function.

#include <alpaka/core/Common.hpp>

#include <type_traits>

namespace alpaka::detail
{
    //! Returns the bin of `value`, in an unsigned type at least as wide as `TIndex`. A negative bin becomes too large.
    template<typename TIndex, typename TBinOf, typename T>
    ALPAKA_FN_HOST_ACC auto binIndex(TBinOf const& binOf, T const& value)
    {
        auto const bin = +binOf(value);
        static_assert(
            std::is_integral_v<decltype(bin)>,
            "alpaka::histogram: binOf must return an integer; round down first, as a cast moves -0.5 into bin 0");
        return static_cast<std::make_unsigned_t<decltype(bin + TIndex{})>>(bin);
    }
}
