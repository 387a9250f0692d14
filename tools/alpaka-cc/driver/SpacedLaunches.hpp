// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Editors write a launch as `kernel << <1, 2 >> > ()`. nvcc reads that, and clang does not.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/TokenBuffer.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace alpaka::detail::cc
{
    //! Returns the preprocessed text with those spaces closed up; nothing if it has none.
    inline std::optional<std::string> closeUpLaunches(std::string_view text)
    {
        using source::TokenIndex;
        source::TokenBuffer tokens{text};
        bool hasChanged = false;
        auto const closeUp = [&](TokenIndex first, char const* marks)
        {
            if(tokens.isAdjacent(first) && tokens.isAdjacent(first + 1))
                return;
            tokens.erase({first, first + 3});
            tokens.replace(first, marks);
            hasChanged = true;
        };

        for(TokenIndex opening = 0; opening != tokens.size(); ++opening)
        {
            if(!source::opensLaunch(tokens, opening))
                continue;
            closeUp(opening, "<<<");
            // An earlier `>>>(` of the statement ends template arguments.
            TokenIndex closing = opening;
            for(TokenIndex place = opening + 3; tokens.has(place) && tokens[place] != ";" && !tokens.isCloser(place)
                                                && !source::opensLaunch(tokens, place);
                place = tokens.after(place))
                if(tokens[place] == ">" && tokens[place + 1] == ">" && tokens[place + 2] == ">"
                   && tokens[place + 3] == "(")
                    closing = place;
            if(closing != opening)
                closeUp(closing, ">>>");
        }
        return hasChanged ? std::optional{tokens.changedText()} : std::nullopt;
    }
}
