// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Turns preprocessed CUDA or HIP into C++. Every token stays on its line, so the compiler's errors name the user's.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/Draft.hpp>
#include <alpaka/dialect/source/KernelCasts.hpp>
#include <alpaka/dialect/source/Launches.hpp>
#include <alpaka/dialect/source/Lockstep.hpp>
#include <alpaka/dialect/source/SharedMemory.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka::detail::source
{
    //! The preprocessor must leave these in the text.
    inline constexpr std::array<std::string_view, 6>
        keptQualifiers{"__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__"};

    struct RewritingOptions
    {
        bool isChecked = false;
        //! As with nvcc's -rdc. Without it, each file has device variables of its own.
        bool isRelocatable = false;
    };

    class Rewriter
    {
    public:
        static std::string rewrite(std::string_view text, RewritingOptions options)
        {
            Rewriter rewriter{text, options};
            for(Place place = 0; place != rewriter.m_draft.size(); ++place)
                rewriter.visit(place);
            if(!rewriter.m_options.isRelocatable)
                for(Place const qualifier : rewriter.m_deviceVariables)
                    rewriter.m_draft.replace(qualifier, "static __attribute__((unused))");
            return rewriter.m_draft.changedText();
        }

    private:
        Rewriter(std::string_view text, RewritingOptions options) : m_draft(text), m_options(options)
        {
        }

        void visit(Place place)
        {
            auto const token = m_draft[place];
            if(token == "{" && place > m_endOfBraces && !opensNamespace(m_draft, place))
                m_endOfBraces = m_draft.partnerOf(place);
            else if(token == "<" && m_launches.opensLaunch(place))
                m_launches.rewrite(place, place < m_endOfDeviceCode);
            else if(token == "void")
                m_casts.rewrite(place);
            else if(token == "__shared__")
                rewriteShared(m_draft, place, place < m_endOfBraces, m_options.isChecked);
            else if(std::ranges::find(keptQualifiers, token) != keptQualifiers.end())
                visitQualifier(place);
            // The standard library has it as the name of an attribute, so it cannot be a macro.
            else if(token == "__noinline__" && !m_draft.is(place - 1, {"(", ",", "::", "["}))
                m_draft.replace(place, "__attribute__((noinline))");
            else if(place < m_endOfDeviceCode && m_draft.is(place, {"asm", "__asm", "__asm__"}))
                refuseAssembly(place);
        }

        //! The parameter list of the function that `qualifier` belongs to; for a variable, some other token.
        [[nodiscard]] Place parametersOf(Place qualifier) const
        {
            for(Place place = qualifier;; place = m_draft.after(place))
            {
                place = m_draft.find(place, {"(", ";", "{", "=", "<", "operator"});
                if(m_draft[place] == "operator")
                    return m_draft.find(place, {"(", ";"});
                if(m_draft[place] == "<")
                    place = m_draft.angledPartnerOf(place);
                else if(m_draft[place] != "(" || !m_draft.is(place - 1, {"__attribute__", "alignas", "decltype"}))
                    return place;
            }
        }

        void visitQualifier(Place qualifier)
        {
            m_draft.replace(qualifier, " ");
            Place const parameters = parametersOf(qualifier);
            Stretch const head{declarationAround(m_draft, qualifier).begin, parameters};
            if(m_draft[parameters] != "(")
                return visitVariable(qualifier, head);

            if(m_draft[qualifier] == "__global__")
            {
                bool const isSpecialisation = m_draft[parameters - 1] == ">";
                m_casts.noteKernel(
                    m_draft[(isSpecialisation ? m_draft.angledPartnerOf(parameters - 1) : parameters) - 1]);
            }
            Place const end = m_draft.partnerOf(m_draft.find(parameters, {"{", ";"}));
            if(end <= m_endOfDeviceCode || m_draft.contains(head, {"__host__"}))
                return;
            m_endOfDeviceCode = end;
            if(!m_options.isChecked) // CUDA no longer promises it, so the checker reports a race instead
                Lockstep{m_draft}.rewrite({parameters, end});
        }

        void visitVariable(Place qualifier, Stretch head)
        {
            bool const isJustType = m_draft.contains(head, {"struct", "class", "union", "enum"})
                                 && m_draft[head.end] == "{" && m_draft[m_draft.after(head.end)] == ";";
            if(qualifier < m_endOfBraces || isJustType
               || m_draft.contains(head, {"__shared__", "static", "template", "inline", "typedef"}))
                return;
            if(m_draft.contains(head, {"extern"})) // its definition could then not be static
                m_options.isRelocatable = true;
            else if(!m_draft.contains({head.begin, qualifier}, {"__device__", "__constant__", "__managed__", "*"}))
                m_deviceVariables.push_back(qualifier);
        }

        //! An empty one is just a barrier for the compiler.
        void refuseAssembly(Place keyword)
        {
            Place const parenthesis = m_draft.find(keyword, {"(", ";"});
            if(m_draft[parenthesis] != "(" || m_draft[parenthesis + 1] == "\"\"")
                return;
            m_draft.erase({keyword, m_draft.after(parenthesis)});
            m_draft.replace(keyword, "::alpaka::detail::dialect::inlineAssembly()");
        }

        Draft m_draft;
        RewritingOptions m_options;
        LaunchRewriter m_launches{m_draft};
        KernelCasts m_casts{m_draft};
        Place m_endOfBraces = -1; //!< Of the outermost ones that are no namespace's.
        Place m_endOfDeviceCode = -1; //!< Of the body of a function that is for the device alone.
        std::vector<Place> m_deviceVariables;
    };
}
