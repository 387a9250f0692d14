// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/memory/Layout.hpp>
#include <alpaka/api/host/memory/ViewTraits.hpp>

#include <cstddef>
#include <ostream>
#include <string_view>

namespace alpaka
{
    //! Lists the elements of a view that the host can read, nested by dimension.
    template<detail::View TView>
    void print(
        TView const& view,
        std::ostream& out,
        std::string_view elementSeparator = ", ",
        std::string_view rowSeparator = "\n",
        std::string_view prefix = "[",
        std::string_view suffix = "]")
    {
        auto const extent = detail::sizesOf("print", view);
        auto const pitches = detail::pitchesOf(view);
        detail::Sizes<Dim<TView>> index;
        auto const list = [&](auto const& listInner, std::size_t d) -> void
        {
            if(d == Dim<TView>::value)
            {
                out << *detail::displace(getPtrNative(view), index, pitches);
                return;
            }
            out << prefix;
            for(index[d] = 0; index[d] != extent[d]; ++index[d])
            {
                if(index[d] != 0)
                    out << (d + 1 == Dim<TView>::value ? elementSeparator : rowSeparator);
                listInner(listInner, d + 1);
            }
            out << suffix;
        };
        list(list, 0);
    }
}
