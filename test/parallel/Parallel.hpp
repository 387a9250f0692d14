// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the tests of the short interface have in common.

#include "support/Catch.hpp"

#include <alpaka/parallel.hpp>

#include <cstddef>
#include <numeric>
#include <vector>

namespace test
{
    //! Every enabled back end.
    using Tags = alpaka::EnabledAccTags;

    //! `wanted` threads a block where the back end has them, else one.
    template<typename TTag>
    constexpr int threadsOn(int wanted)
    {
        return alpaka::isMultiThreadAcc<alpaka::TagToAcc<TTag, alpaka::DimInt<1>, int>> ? wanted : 1;
    }

    //! 0, 1, 2 and so on.
    template<typename T = int>
    std::vector<T> ascending(std::size_t count)
    {
        std::vector<T> values(count);
        std::iota(values.begin(), values.end(), T{});
        return values;
    }
}
