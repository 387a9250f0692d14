// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A compiler that sees every use of a variable may split it, fold it, or drop the stores to it. This keeps it from
//! thinking so, for device code that is compiled in several parts.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/Draft.hpp>

#include <string>
#include <string_view>

namespace alpaka::detail::source
{
    //! What an unnamed namespace is called afterwards.
    inline constexpr std::string_view formerlyUnnamed = "alpakaUnnamed";

    inline bool hasStaticVariable(Draft const& draft, Place brace)
    {
        for(Place place = brace; place < draft.partnerOf(brace); ++place)
            if(draft[place] == "static"
               && !draft.contains(declarationAround(draft, place), {"__shared__", "constexpr"}))
                return true;
        return false;
    }

    //! Drops the `static` of a declaration outside all functions and classes. A function with static variables becomes
    //! inline, since only then are they visible to a linker.
    inline void exportDeclaration(Draft& draft, Place qualifier)
    {
        Stretch const head{declarationAround(draft, qualifier).begin, draft.find(qualifier, {"=", "{", ";"})};
        if(draft.contains({head.begin, qualifier}, {"=", "__global__", "__device__", "__constant__", "__managed__"}))
            return;
        for(Place place = head.begin; place < head.end; place = draft.after(place))
            if(draft[place] == "static")
                draft.replace(place, " ");
        if(draft[head.end] == "{" && hasStaticVariable(draft, head.end) && !draft.is(qualifier - 1, {"*", "&"})
           && !draft.contains(head, {"template", "inline", "__inline", "__inline__", "__forceinline__"}))
            draft.insertBefore(qualifier, draft[qualifier] == "__global__" ? "inline __attribute__((used))" : "inline");
    }

    //! Every token stays on its line. Unless the text has been preprocessed, what macros declare is missed.
    inline std::string withExternalLinkage(std::string_view text)
    {
        Draft draft{text};
        for(Place place = 0; place < draft.size(); ++place)
            if(draft[place] == "{" && !opensNamespace(draft, place))
                place = draft.partnerOf(place);
            else if(draft[place] == "namespace" && draft[place + 1] == "{")
            {
                if(draft[place - 1] != "inline")
                    draft.insertBefore(place, "inline");
                draft.insertAfter(place, formerlyUnnamed);
            }
            else if(draft.is(place, {"__global__", "__device__", "__constant__", "__managed__"}))
                exportDeclaration(draft, place);
        return draft.changedText();
    }
}
