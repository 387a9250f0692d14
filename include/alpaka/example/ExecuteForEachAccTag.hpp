// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/alpaka.hpp>

#include <tuple>

namespace alpaka::detail
{
    template<typename TFunction, typename... TTags>
    int callUntilFailure([[maybe_unused]] TFunction& function, std::tuple<TTags...> const&)
    {
        int result = 0;
        static_cast<void>((((result = function(TTags{})) == 0) && ...));
        return result;
    }
}

namespace alpaka
{
    //! Calls `function(tag)` for each enabled back end until one returns non-zero, and returns that result, or zero.
    template<typename TFunction, typename TTags = EnabledAccTags>
    int executeForEachAccTag(TFunction&& function)
    {
        return detail::callUntilFailure(function, TTags{});
    }
}
