// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/Draft.hpp>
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

    //! Those that name one function: an overloaded name has no address.
    inline Words unambiguous(Words const& names)
    {
        Words kept;
        for(auto const& name : names)
            if(std::ranges::count(names, name) == 1)
                kept.push_back(name);
        return kept;
    }

    //! The name that a function's declaration has behind `place`.
    inline source::Stretch functionNameFrom(source::Draft const& draft, source::Place place)
    {
        place = draft.find(place, {"(", ";"});
        while(draft[place] == "(" && draft[place - 1].starts_with("__") && draft[place - 1].ends_with("__"))
            place = draft.find(draft.after(place), {"(", ";"}); // an attribute
        source::Place begin = place - 1;
        while(draft[begin - 1] == "::")
            begin -= 2;
        return {begin, place};
    }

    //! Whether the `__global__` at `place` is a template's.
    inline bool isTemplate(source::Draft const& draft, source::Place place)
    {
        return draft.contains({declarationAround(draft, place).begin, place}, {"template"});
    }

    //! \pre The text has been preprocessed.
    inline bool hasKernelTemplate(source::Draft const& draft)
    {
        for(source::Place place = 0; place != draft.size(); ++place)
            if(draft[place] == "__global__" && isTemplate(draft, place))
                return true;
        return false;
    }

    //! The qualified names of the kernels that a text defines, but for templates. Unless the text has been
    //! preprocessed, this is a guess.
    inline Words kernelsDefinedIn(source::Draft const& draft)
    {
        struct Namespace
        {
            std::string prefix;
            source::Place end;
        };

        std::vector<Namespace> open{{"", draft.size()}};
        Words names;
        for(source::Place place = 0; place != draft.size(); ++place)
            if(place == open.back().end)
                open.pop_back();
            else if(draft[place] == "namespace")
            {
                auto const brace = draft.find(place, {"{", ";"});
                if(auto const name = draft.spell({place + 1, brace}); draft[brace] == "{" && !name.empty())
                    open.push_back({open.back().prefix + name + "::", draft.partnerOf(brace)});
            }
            else if(draft[place] == "__global__")
            {
                auto const name = functionNameFrom(draft, place);
                if(!isTemplate(draft, place) && draft[draft.find(name.end, {"{", ";"})] == "{")
                    names.push_back(open.back().prefix + draft.spell(name));
            }
        return names;
    }
}
