// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Rewrites the declarations of shared memory. See engine/Cpu.hpp and engine/Checked.hpp for what they become.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/Draft.hpp>

#include <string>

namespace alpaka::detail::source
{
    //! In a function, each name becomes a reference to the dynamic area. Outside, where a reference would be bound for
    //! one system thread alone, it gets the area's symbol.
    inline void rewriteDynamicShared(Draft& draft, Place qualifier, Stretch declaration, bool isInFunction)
    {
        draft.replace(qualifier, isInFunction ? " " : "__thread");
        for(Place const name : namesIn(draft, declaration))
        {
            Place last = name;
            while(draft[last + 1] == "[")
                last = draft.after(last + 1) - 1;
            if(!isInFunction)
            {
                draft.insertAfter(last, "__asm__(\"alpakaDynamicShared\")");
                continue;
            }
            draft.insertBefore(name, "(&");
            draft.insertAfter(name, ")");
            draft.insertBefore(draft.find(last + 1, {",", ";"}), "= ::alpaka::detail::dialect::DynamicShared{}");
        }
        for(Place place = declaration.begin; place < declaration.end; place = draft.after(place))
            if(draft[place] == "extern")
            {
                // g++ wants `__thread` behind `extern`.
                draft.replace(place, isInFunction || place > qualifier ? " " : "extern");
                if(!isInFunction && place > qualifier)
                    draft.insertBefore(qualifier, "extern");
            }
    }

    inline void rewriteShared(Draft& draft, Place qualifier, bool isInFunction, bool isChecked)
    {
        auto const declaration = declarationAround(draft, qualifier);
        if(draft.contains(declaration, {"extern"}))
            return rewriteDynamicShared(draft, qualifier, declaration, isInFunction);

        draft.replace(qualifier, draft.contains(declaration, {"static"}) ? "thread_local" : "static thread_local");
        if(!isChecked || !isInFunction || draft[declaration.end] != ";")
            return;
        std::string names;
        for(Place const name : namesIn(draft, declaration))
            names.append(names.empty() ? "" : ", ").append(draft[name]);
        draft.insertBefore(declaration.begin, "::alpaka::detail::dialect::beginDeclaration();");
        draft.insertAfter(declaration.end, "::alpaka::detail::dialect::endDeclaration(" + names + ");");
    }
}
