// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/source/Draft.hpp>

#include <vector>

namespace alpaka::detail::source
{
    //! The declaration around `place`, without its semicolon.
    inline Stretch declarationAround(Draft const& draft, Place place)
    {
        Place previous = place - 1;
        while(draft.has(previous) && !draft.is(previous, {";", ":", "{", "}", "(", "["}))
            previous = draft.before(previous);
        return {previous + 1, draft.find(place, {";"})};
    }

    //! An `extern "C"` block counts as a namespace.
    inline bool opensNamespace(Draft const& draft, Place brace)
    {
        auto const head = declarationAround(draft, brace).begin;
        return draft[head] == "namespace" || draft[head + 1] == "namespace"
            || (draft[brace - 2] == "extern" && draft.is(brace - 1, Token::Literal));
    }

    //! The names that a declaration introduces, but for those in parentheses.
    inline std::vector<Place> namesIn(Draft const& draft, Stretch declaration)
    {
        std::vector<Place> names;
        for(Place place = declaration.begin; place < declaration.end; place = draft.after(place))
            if(draft[place] == "<")
                place = draft.angledPartnerOf(place);
            else if(draft.is(place, Token::Word) && draft.is(place + 1, {"[", ",", ";"}) && draft[place + 2] != "[")
                names.push_back(place);
        return names;
    }
}
