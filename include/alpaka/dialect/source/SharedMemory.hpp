// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Rewrites the declarations of shared memory. See engine/Cpu.hpp for what they become.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/TokenBuffer.hpp>

#include <string>

namespace alpaka::detail::source
{
    //! In a function, each name becomes a reference to the dynamic area. Outside, where a reference would be bound for
    //! one system thread alone, it gets the area's symbol.
    inline void rewriteDynamicShared(
        TokenBuffer& tokens,
        TokenIndex qualifier,
        TokenRange declaration,
        bool isInFunction)
    {
        tokens.replace(qualifier, isInFunction ? " " : "__thread");
        for(TokenIndex const name : namesIn(tokens, declaration))
        {
            TokenIndex last = name;
            while(tokens[last + 1] == "[")
                last = tokens.after(last + 1) - 1;
            if(!isInFunction)
            {
                tokens.insertAfter(last, "__asm__(\"alpakaDynamicShared\")");
                continue;
            }
            tokens.insertBefore(name, "(&");
            tokens.insertAfter(name, ")");
            tokens.insertBefore(tokens.find(last + 1, {",", ";"}), "= ::alpaka::detail::dialect::DynamicShared{}");
        }
        for(TokenIndex place = declaration.begin; place < declaration.end; place = tokens.after(place))
            if(tokens[place] == "extern")
            {
                // g++ wants `__thread` behind `extern`.
                tokens.replace(place, isInFunction || place > qualifier ? " " : "extern");
                if(!isInFunction && place > qualifier)
                    tokens.insertBefore(qualifier, "extern");
            }
    }

    inline void rewriteShared(TokenBuffer& tokens, TokenIndex qualifier, bool isInFunction)
    {
        auto const declaration = declarationAround(tokens, qualifier);
        if(tokens.contains(declaration, {"extern"}))
            return rewriteDynamicShared(tokens, qualifier, declaration, isInFunction);

        tokens.replace(qualifier, tokens.contains(declaration, {"static"}) ? "thread_local" : "static thread_local");
    }
}
