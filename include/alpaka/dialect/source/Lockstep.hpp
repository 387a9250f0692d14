// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Textbook kernels let a warp's lanes exchange values through volatile memory, with no barrier, and trust them to
//! run in step. So around each store to it, the lanes wait for each other.

#include <alpaka/dialect/source/Declarations.hpp>
#include <alpaka/dialect/source/TokenBuffer.hpp>

#include <set>
#include <string_view>

namespace alpaka::detail::source
{
    class Lockstep
    {
    public:
        explicit Lockstep(TokenBuffer& tokens) : m_tokens(tokens)
        {
        }

        //! `function` is the whole definition of one for the device.
        void rewrite(TokenRange function)
        {
            std::set<std::string_view> volatiles;
            for(TokenIndex place = function.begin; place < function.end; ++place)
                if(m_tokens[place] == "volatile")
                    volatiles.insert(m_tokens[nameDeclaredWith(m_tokens, place)]);
                else if(volatiles.contains(m_tokens[place]))
                    rewriteStore(place);
        }

    private:
        void rewriteStore(TokenIndex name)
        {
            // The statement begins with `name[i]`, `name->member`, `*name` or `*(name + i)`.
            bool const isInParentheses = m_tokens[name - 1] == "(" && m_tokens[name - 2] == "*";
            TokenIndex const first = isInParentheses ? name - 2 : m_tokens[name - 1] == "*" ? name - 1 : name;
            TokenIndex assignment = isInParentheses ? m_tokens.after(name - 1) : name + 1;
            while(m_tokens.is(assignment, {"[", ".", "->"}))
                assignment = m_tokens[assignment] == "[" ? m_tokens.after(assignment) : assignment + 2;
            if(assignment == first + 1 || !m_tokens.is(first - 1, {";", "{", "}", ")", "else"}))
                return;
            bool const shifts = m_tokens.is(assignment, {"<", ">"}) && m_tokens.is(assignment + 1, {"<=", ">="});
            assignment += shifts ? 1 : 0; // `<<=` and `>>=` are two tokens each
            TokenRange const value{assignment + 1, m_tokens.find(assignment, {";"})};
            if(m_tokens[value.end] != ";"
               || !(shifts || m_tokens.is(assignment, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="})))
                return;
            if(value.end - value.begin > 1 && m_tokens[value.begin] != "{" && !m_tokens.contains(value, {","}))
            {
                m_tokens.insertAfter(assignment, "::alpaka::detail::dialect::inStep(");
                m_tokens.insertBefore(value.end, ")");
            }
            m_tokens.insertBefore(value.end, ", (void) ::__activemask()");
        }

        TokenBuffer& m_tokens;
    };
}
