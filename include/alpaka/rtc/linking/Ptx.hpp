// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/source/TokenBuffer.hpp>
#include <alpaka/rtc/linking/Variables.hpp>

#include <set>
#include <string>
#include <string_view>

namespace alpaka::detail::jit
{
    //! Binds variables in PTX, whose tokens are like those of C++. An instruction takes a register wherever it takes
    //! a variable's address, so each function gets registers that are named as the variables are, and hide them.
    class PtxBinder
    {
    public:
        //! Returns the PTX with the variables bound, or an empty text if it uses none of them.
        static std::string bind(std::string_view ptx, Bindings const& bindings)
        {
            PtxBinder binder{ptx, bindings};
            auto const& tokens = binder.m_tokens;
            for(TokenIndex place = 0; place < tokens.size(); place = tokens.after(place))
                if(binder.isDirective(place, {"entry", "func"}))
                    place = binder.visitFunction(place);
                else if(binder.isDirective(place, {"global", "const"}))
                    place = binder.visitVariable(place);
            return binder.m_isNeeded ? tokens.changedText() : std::string{};
        }

    private:
        using TokenIndex = source::TokenIndex;

        PtxBinder(std::string_view ptx, Bindings const& bindings) : m_tokens(ptx), m_bindings(bindings)
        {
        }

        [[nodiscard]] bool isDirective(TokenIndex place, std::initializer_list<std::string_view> names) const
        {
            return m_tokens[place - 1] == "." && m_tokens.is(place, names);
        }

        [[nodiscard]] bool isName(TokenIndex place) const
        {
            return m_tokens.is(place, source::Token::Word) && !m_tokens.is(place - 1, {".", "%"});
        }

        [[nodiscard]] bool isBound(TokenIndex place) const
        {
            return isName(place) && m_bindings.contains(m_tokens[place]);
        }

        [[nodiscard]] TokenIndex nameFrom(TokenIndex place) const
        {
            while(m_tokens.has(place) && !isName(place))
                place = m_tokens.after(place);
            return place;
        }

        std::string addressOf(std::string_view name)
        {
            m_isNeeded = true;
            return std::to_string(m_bindings.find(name)->second);
        }

        //! Returns the function's last token.
        TokenIndex visitFunction(TokenIndex directive)
        {
            m_functions.insert(m_tokens[nameFrom(directive)]);
            TokenIndex body = m_tokens.find(directive, {"{", ";"});
            while(m_tokens.is(body - 1, source::Token::Literal)) // the end of a .pragma
                body = m_tokens.find(body + 1, {"{", ";"});
            std::set<std::string_view> used;
            for(TokenIndex place = body; place < m_tokens.partnerOf(body); ++place)
                if(isBound(place) && used.insert(m_tokens[place]).second)
                    m_tokens.insertAfter(
                        body,
                        join(
                            {".reg .u64 ",
                             m_tokens[place],
                             "; mov.u64 ",
                             m_tokens[place],
                             ", ",
                             addressOf(m_tokens[place]),
                             ";"}));
            return m_tokens.partnerOf(body);
        }

        TokenIndex visitVariable(TokenIndex directive)
        {
            TokenIndex const name = nameFrom(directive);
            TokenIndex const end = m_tokens.find(name, {";"});
            if(isBound(name))
                shrink(name, end);
            else
                bindInitialiser({name + 1, end});
            return end;
        }

        //! Debug information still names the variable, so one element of it stays.
        void shrink(TokenIndex name, TokenIndex end)
        {
            for(TokenIndex place = name + 1; place < end; ++place)
                if(isName(place) && (m_functions.contains(m_tokens[place]) || m_tokens[place].starts_with("_ZTV")))
                    refuseAddressOfCode(m_tokens[name]);
            m_tokens.erase({name + 1, end});
        }

        void bindInitialiser(source::TokenRange initialiser)
        {
            for(TokenIndex place = initialiser.begin; place < initialiser.end; ++place)
                if(isBound(place) && m_tokens[place + 1] != "(")
                {
                    if(m_tokens[place - 2] == "generic")
                        m_tokens.erase({place - 2, place + 2});
                    m_tokens.replace(place, addressOf(m_tokens[place]));
                }
        }

        source::TokenBuffer m_tokens;
        Bindings const& m_bindings;
        std::set<std::string_view> m_functions;
        bool m_isNeeded = false;
    };
}
