// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A thread that spins on volatile memory must let the others run. Tokens have no types, so this goes by names. A loop
//! that it takes for a wait by mistake is only slower.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/TokenBuffer.hpp>

#include <set>
#include <string>
#include <string_view>

namespace alpaka::detail::source
{
    class Polling
    {
    public:
        explicit Polling(TokenBuffer& tokens) : m_tokens(tokens)
        {
        }

        //! Call it for each `volatile`, in the order of the text.
        void noteQualifier(TokenIndex qualifier)
        {
            noteName(nameDeclaredWith(m_tokens, qualifier));
        }

        //! `function` reaches from the parameters of one for the device to its end.
        void rewrite(TokenRange function)
        {
            for(TokenIndex place = function.begin; place < function.end; ++place)
                if(m_tokens[place] == "volatile")
                    noteQualifier(place);
            if(!mayPoll(function))
                return;
            noteName(function.begin - 1); // A loop may poll by calling it.
            for(TokenIndex place = function.begin; place < function.end; ++place)
                if(m_tokens.is(place, {"while", "for"}) && m_tokens[place + 1] == "(" && mayPoll(loopAt(place)))
                    giveWay(place);
        }

    private:
        //! The standard library's own names begin with an underscore.
        void noteName(TokenIndex name)
        {
            if(m_tokens.is(name, Token::Word) && !m_tokens[name].starts_with('_'))
                m_names.insert(m_tokens[name]);
        }

        [[nodiscard]] bool mayPoll(TokenRange code) const
        {
            for(TokenIndex place = code.begin; place < code.end; ++place)
                if(m_tokens[place] == "volatile" || m_names.contains(m_tokens[place]))
                    return true;
            return false;
        }

        //! With the body, which for a `do` lies before.
        [[nodiscard]] TokenRange loopAt(TokenIndex keyword) const
        {
            TokenIndex const body = m_tokens.after(keyword + 1);
            if(m_tokens[body] == ";")
                return {
                    m_tokens[keyword - 1] == "}" ? m_tokens.partnerOf(keyword - 1)
                                                 : declarationAround(m_tokens, keyword - 1).begin,
                    body};
            return {keyword, m_tokens.partnerOf(m_tokens.find(body, {"{", ";"}))};
        }

        //! A `for` that has a step counts, and is left alone.
        void giveWay(TokenIndex keyword)
        {
            std::string const poll = "::alpaka::detail::dialect::pollVolatile()";
            TokenIndex const closing = m_tokens.partnerOf(keyword + 1);
            if(m_tokens[keyword] == "for")
            {
                if(m_tokens[closing - 1] == ";")
                    m_tokens.insertBefore(closing, poll);
            }
            else if(m_tokens[closing + 1] == ";")
                m_tokens.insertAfter(keyword + 1, poll + ",");
            else // Its condition may be a declaration.
            {
                m_tokens.replace(keyword, "for");
                m_tokens.insertAfter(keyword + 1, ";");
                m_tokens.insertBefore(closing, ";" + poll);
            }
        }

        TokenBuffer& m_tokens;
        std::set<std::string_view> m_names;
    };
}
