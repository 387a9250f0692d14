// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/TokenBuffer.hpp>
#include <alpaka/rtc/Binary.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka::detail::jit
{
    //! Whether the name is that of a template's instance.
    inline bool isInstance(std::string_view name)
    {
        return name.ends_with('>');
    }

    //! Returns the names that occur once. An overloaded name has no address.
    inline Words unambiguous(Words const& names)
    {
        Words kept;
        for(auto const& name : names)
            if(std::ranges::count(names, name) == 1)
                kept.push_back(name);
        return kept;
    }

    //! Returns the name of the function whose declaration continues at `place`.
    inline source::TokenRange functionNameFrom(source::TokenBuffer const& tokens, source::TokenIndex place)
    {
        place = tokens.find(place, {"(", ";"});
        while(tokens[place] == "(" && tokens[place - 1].starts_with("__") && tokens[place - 1].ends_with("__"))
            place = tokens.find(tokens.after(place), {"(", ";"}); // an attribute
        source::TokenIndex begin = place - 1;
        while(tokens[begin - 1] == "::")
            begin -= 2;
        return {begin, place};
    }

    //! Whether the `__global__` at `place` is a template's.
    inline bool isTemplate(source::TokenBuffer const& tokens, source::TokenIndex place)
    {
        return tokens.contains({declarationAround(tokens, place).begin, place}, {"template"});
    }

    //! \pre The text has been preprocessed.
    inline bool hasKernelTemplate(source::TokenBuffer const& tokens)
    {
        for(source::TokenIndex place = 0; place != tokens.size(); ++place)
            if(tokens[place] == "__global__" && isTemplate(tokens, place))
                return true;
        return false;
    }

    //! The qualified names of the kernels that a text defines, but for templates. Unless the text has been
    //! preprocessed, this is a guess.
    inline Words kernelsDefinedIn(source::TokenBuffer const& tokens)
    {
        struct Namespace
        {
            std::string prefix;
            source::TokenIndex end;
        };

        std::vector<Namespace> open{{"", tokens.size()}};
        Words names;
        for(source::TokenIndex place = 0; place != tokens.size(); ++place)
            if(place == open.back().end)
                open.pop_back();
            else if(tokens[place] == "namespace")
            {
                auto const brace = tokens.find(place, {"{", ";"});
                if(auto const name = tokens.spell({place + 1, brace}); tokens[brace] == "{" && !name.empty())
                    open.push_back({open.back().prefix + name + "::", tokens.partnerOf(brace)});
            }
            else if(tokens[place] == "__global__")
            {
                auto const name = functionNameFrom(tokens, place);
                if(!isTemplate(tokens, place) && tokens[tokens.find(name.end, {"{", ";"})] == "{")
                    names.push_back(open.back().prefix + tokens.spell(name));
            }
        return names;
    }
}
