// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/alpaka.hpp>

#include <boost/mp11/algorithm.hpp>

namespace alpaka::detail
{
    template<typename TDim, typename TIdx>
    struct AccWith
    {
        template<typename TTag>
        using fn = TagToAcc<TTag, TDim, TIdx>;
    };
}

namespace alpaka::test
{
    //! A std::tuple of the enabled accelerators, in the order of their tags.
    template<typename TDim, typename TIdx>
    using EnabledAccs = boost::mp11::mp_transform_q<detail::AccWith<TDim, TIdx>, EnabledAccTags>;
}
