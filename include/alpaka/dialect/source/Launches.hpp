// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Rewrites `kernel<<<configuration>>>(arguments)` as a call of `launcher` (Launch.hpp).

#include <alpaka/dialect/source/TokenBuffer.hpp>

#include <string>
#include <string_view>

namespace alpaka::detail::source
{
    class LaunchRewriter
    {
    public:
        explicit LaunchRewriter(TokenBuffer& tokens) : m_tokens(tokens)
        {
        }

        //! Editors put spaces in, as in `<< <`, and nvcc allows it.
        [[nodiscard]] bool opensLaunch(TokenIndex place) const
        {
            return isTriple(place, "<") && m_tokens.isAdjacent(place) && m_tokens[place - 1] != "operator";
        }

        //! Leaves a malformed launch to the compiler.
        void rewrite(TokenIndex opening, bool isInKernel)
        {
            TokenRange const kernel{beginOfKernel(opening), opening};
            TokenIndex const closing = closingOf(opening);
            if(kernel.begin == kernel.end || closing == opening)
                return;

            auto const name = m_tokens.spell(kernel);
            auto const [parameters, arguments] = forwarding(closing + 3);
            m_tokens.insertBefore(
                kernel.begin,
                std::string{isInKernel ? "::alpaka::detail::dialect::dynamicParallelism(), " : ""}
                    + "::alpaka::detail::dialect::launcher(" + quoted(name)
                    + ", [&](auto alpakaProbe) -> decltype(alpakaProbe(" + name + ")) { return alpakaProbe(" + name
                    + "); }, [&](" + parameters + ") -> decltype(" + name + "(" + arguments + ")) {");
            m_tokens.erase({opening, opening + 3});
            m_tokens.replace(opening, "(" + arguments + "); }, ::alpaka::detail::dialect::Configuration(");
            m_tokens.erase({closing, closing + 3});
            m_tokens.replace(closing, "))");
        }

    private:
        struct Forwarding
        {
            std::string parameters;
            std::string arguments;
        };

        static std::string quoted(std::string_view text)
        {
            std::string literal = "\"";
            for(char const c : text)
            {
                if(c == '"' || c == '\\')
                    literal += '\\';
                literal += c;
            }
            return literal + '"';
        }

        [[nodiscard]] bool isTriple(TokenIndex place, std::string_view mark) const
        {
            return m_tokens[place] == mark && m_tokens[place + 1] == mark && m_tokens[place + 2] == mark;
        }

        [[nodiscard]] bool isName(TokenIndex place) const
        {
            return m_tokens.is(place, Token::Word)
                && !m_tokens.is(place, {"return", "else", "do", "if", "for", "while", "switch", "constexpr"});
        }

        //! Walks back over a name with its qualifiers and template arguments, or any other postfix expression.
        [[nodiscard]] TokenIndex beginOfKernel(TokenIndex end) const
        {
            for(TokenIndex begin = end;;)
            {
                TokenIndex const last = begin - 1;
                if(m_tokens[last] == ">" && m_tokens.angledPartnerOf(last) != last)
                    begin = m_tokens.angledPartnerOf(last);
                else if(m_tokens.is(last, {")", "]"}) && m_tokens.partnerOf(last) != last)
                {
                    begin = m_tokens.partnerOf(last);
                    if(m_tokens[last] == ")" && !isName(begin - 1) && !m_tokens.is(begin - 1, {">", "]"}))
                        return begin;
                }
                else if(isName(last))
                {
                    begin = m_tokens[last - 1] == "template" ? last - 1 : last;
                    if(!m_tokens.is(begin - 1, {"::", ".", "->"}))
                        return begin;
                    --begin;
                    if(m_tokens[begin] == "::" && !isName(begin - 1) && m_tokens[begin - 1] != ">")
                        return begin;
                }
                else
                    return end;
            }
        }

        //! The last `>>>(` of the statement, as an earlier one ends template arguments; `opening` if there is none.
        [[nodiscard]] TokenIndex closingOf(TokenIndex opening) const
        {
            TokenIndex closing = opening;
            for(TokenIndex place = opening + 3;
                m_tokens.has(place) && m_tokens[place] != ";" && !m_tokens.isCloser(place) && !opensLaunch(place);
                place = m_tokens.after(place))
                if(isTriple(place, ">") && m_tokens[place + 3] == "(")
                    closing = place;
            return closing;
        }

        //! A copy of `0` or `NULL` would no longer convert to a pointer, so the call repeats such an argument. That
        //! takes knowing which commas part arguments.
        [[nodiscard]] Forwarding forwarding(TokenIndex parenthesis) const
        {
            TokenRange const all{parenthesis + 1, m_tokens.partnerOf(parenthesis)};
            if(m_tokens.contains(all, {"<", "..."}) || !m_tokens.contains(all, {"0", "__null"}))
                return {"auto const&... alpakaArguments", "alpakaArguments..."};

            Forwarding result;
            for(TokenIndex begin = all.begin, end = 0; begin < all.end; begin = end + 1)
            {
                end = m_tokens.find(begin, {","});
                bool const isNull = end == begin + 1 && m_tokens.is(begin, {"0", "__null"});
                auto const name = "alpakaArgument" + std::to_string(begin - all.begin);
                char const* const comma = begin == all.begin ? "" : ", ";
                result.parameters.append(comma).append("auto const& ").append(isNull ? "" : name);
                result.arguments.append(comma).append(isNull ? m_tokens[begin] : name);
            }
            return result;
        }

        TokenBuffer& m_tokens;
    };
}
