// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A compiler that sees every use of a variable may split it, fold it, or drop the stores to it. This keeps it from
//! thinking so, for device code that is compiled in several parts.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/TokenBuffer.hpp>

#include <string>
#include <string_view>

namespace alpaka::detail::source
{
    //! What an unnamed namespace is called afterwards.
    inline constexpr std::string_view formerlyUnnamed = "alpakaUnnamed";

    inline bool hasStaticVariable(TokenBuffer const& tokens, TokenIndex brace)
    {
        for(TokenIndex place = brace; place < tokens.partnerOf(brace); ++place)
            if(tokens[place] == "static"
               && !tokens.contains(declarationAround(tokens, place), {"__shared__", "constexpr"}))
                return true;
        return false;
    }

    //! Drops the `static` of a declaration outside all functions and classes. A function with static variables becomes
    //! inline, since only then are they visible to a linker.
    inline void exportDeclaration(TokenBuffer& tokens, TokenIndex qualifier)
    {
        TokenRange const head{declarationAround(tokens, qualifier).begin, tokens.find(qualifier, {"=", "{", ";"})};
        if(tokens.contains({head.begin, qualifier}, {"=", "__global__", "__device__", "__constant__", "__managed__"}))
            return;
        for(TokenIndex place = head.begin; place < head.end; place = tokens.after(place))
            if(tokens[place] == "static")
                tokens.replace(place, " ");
        if(tokens[head.end] == "{" && hasStaticVariable(tokens, head.end) && !tokens.is(qualifier - 1, {"*", "&"})
           && !tokens.contains(head, {"template", "inline", "__inline", "__inline__", "__forceinline__"}))
            tokens.insertBefore(
                qualifier, tokens[qualifier] == "__global__" ? "inline __attribute__((used))" : "inline");
    }

    //! Every token stays on its line. Unless the text has been preprocessed, what macros declare is missed.
    inline std::string withExternalLinkage(std::string_view text)
    {
        TokenBuffer tokens{text};
        for(TokenIndex place = 0; place < tokens.size(); ++place)
            if(tokens[place] == "{" && !opensNamespace(tokens, place))
                place = tokens.partnerOf(place);
            else if(tokens[place] == "namespace" && tokens[place + 1] == "{")
            {
                if(tokens[place - 1] != "inline")
                    tokens.insertBefore(place, "inline");
                tokens.insertAfter(place, formerlyUnnamed);
            }
            else if(tokens.is(place, {"__global__", "__device__", "__constant__", "__managed__"}))
                exportDeclaration(tokens, place);
        return tokens.changedText();
    }
}
