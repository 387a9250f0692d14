// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Textbook kernels let a warp's lanes exchange values through a volatile array, with no barrier, and trust them to
//! run in step. So around each store to such an array, the lanes wait for each other.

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
                    volatiles.insert(m_tokens[nameDeclaredWith(place)]);
                else if(volatiles.contains(m_tokens[place]) && m_tokens.is(place - 1, {";", "{", "}", ")", "else"}))
                    rewriteStore(place);
        }

    private:
        //! In a declaration, or in a cast that initialises a variable.
        [[nodiscard]] TokenIndex nameDeclaredWith(TokenIndex qualifier) const
        {
            TokenIndex const end = m_tokens.find(qualifier, {"=", ",", ";", "[", "(", ">"});
            if(m_tokens[end - 1] != "*")
                return end - 1;
            TokenIndex place = qualifier;
            while(m_tokens.has(place) && !m_tokens.is(place, {"=", ";", "{", "}"}))
                --place;
            return place - 1;
        }

        void rewriteStore(TokenIndex name)
        {
            TokenIndex assignment = name + 1;
            while(m_tokens[assignment] == "[")
                assignment = m_tokens.after(assignment);
            if(assignment == name + 1)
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
