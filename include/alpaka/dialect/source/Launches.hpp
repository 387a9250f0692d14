// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Rewrites `kernel<<<configuration>>>(arguments)` as a call of `launcher` (Launch.hpp).

#include <alpaka/dialect/source/Draft.hpp>

#include <string>
#include <string_view>

namespace alpaka::detail::source
{
    class LaunchRewriter
    {
    public:
        explicit LaunchRewriter(Draft& draft) : m_draft(draft)
        {
        }

        //! Editors put spaces in, as in `<< <`, and nvcc allows it.
        [[nodiscard]] bool opensLaunch(Place place) const
        {
            return isTriple(place, "<") && m_draft.isAdjacent(place) && m_draft[place - 1] != "operator";
        }

        //! Leaves a malformed launch to the compiler.
        void rewrite(Place opening, bool isInKernel)
        {
            Stretch const kernel{beginOfKernel(opening), opening};
            Place const closing = closingOf(opening);
            if(kernel.begin == kernel.end || closing == opening)
                return;

            auto const name = m_draft.spell(kernel);
            auto const [parameters, arguments] = forwarding(closing + 3);
            m_draft.insertBefore(
                kernel.begin,
                std::string{isInKernel ? "::alpaka::detail::dialect::dynamicParallelism(), " : ""}
                    + "::alpaka::detail::dialect::launcher(" + quoted(name)
                    + ", [&](auto alpakaProbe) -> decltype(alpakaProbe(" + name + ")) { return alpakaProbe(" + name
                    + "); }, [&](" + parameters + ") -> decltype(" + name + "(" + arguments + ")) {");
            m_draft.erase({opening, opening + 3});
            m_draft.replace(opening, "(" + arguments + "); }, ::alpaka::detail::dialect::Configuration(");
            m_draft.erase({closing, closing + 3});
            m_draft.replace(closing, "))");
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
                (literal += c == '"' || c == '\\' ? "\\" : "") += c;
            return literal + '"';
        }

        [[nodiscard]] bool isTriple(Place place, std::string_view mark) const
        {
            return m_draft[place] == mark && m_draft[place + 1] == mark && m_draft[place + 2] == mark;
        }

        [[nodiscard]] bool isName(Place place) const
        {
            return m_draft.is(place, Token::Word)
                && !m_draft.is(place, {"return", "else", "do", "if", "for", "while", "switch", "constexpr"});
        }

        //! Walks back over a name with its qualifiers and template arguments, or any other postfix expression.
        [[nodiscard]] Place beginOfKernel(Place end) const
        {
            for(Place begin = end;;)
            {
                Place const last = begin - 1;
                if(m_draft[last] == ">" && m_draft.angledPartnerOf(last) != last)
                    begin = m_draft.angledPartnerOf(last);
                else if(m_draft.is(last, {")", "]"}) && m_draft.partnerOf(last) != last)
                {
                    begin = m_draft.partnerOf(last);
                    if(m_draft[last] == ")" && !isName(begin - 1) && !m_draft.is(begin - 1, {">", "]"}))
                        return begin;
                }
                else if(isName(last))
                {
                    begin = m_draft[last - 1] == "template" ? last - 1 : last;
                    if(!m_draft.is(begin - 1, {"::", ".", "->"}))
                        return begin;
                    --begin;
                    if(m_draft[begin] == "::" && !isName(begin - 1) && m_draft[begin - 1] != ">")
                        return begin;
                }
                else
                    return end;
            }
        }

        //! The last `>>>(` of the statement, as an earlier one ends template arguments; `opening` if there is none.
        [[nodiscard]] Place closingOf(Place opening) const
        {
            Place closing = opening;
            for(Place place = opening + 3;
                m_draft.has(place) && m_draft[place] != ";" && !m_draft.isCloser(place) && !opensLaunch(place);
                place = m_draft.after(place))
                if(isTriple(place, ">") && m_draft[place + 3] == "(")
                    closing = place;
            return closing;
        }

        //! A copy of `0` or `NULL` would no longer convert to a pointer, so the call repeats such an argument. That
        //! takes knowing which commas part arguments.
        [[nodiscard]] Forwarding forwarding(Place parenthesis) const
        {
            Stretch const all{parenthesis + 1, m_draft.partnerOf(parenthesis)};
            if(m_draft.contains(all, {"<", "..."}) || !m_draft.contains(all, {"0", "__null"}))
                return {"auto const&... alpakaArguments", "alpakaArguments..."};

            Forwarding result;
            for(Place begin = all.begin, end = 0; begin < all.end; begin = end + 1)
            {
                end = m_draft.find(begin, {","});
                bool const isNull = end == begin + 1 && m_draft.is(begin, {"0", "__null"});
                auto const name = "alpakaArgument" + std::to_string(begin - all.begin);
                char const* const comma = begin == all.begin ? "" : ", ";
                result.parameters.append(comma).append("auto const& ").append(isNull ? "" : name);
                result.arguments.append(comma).append(isNull ? m_draft[begin] : name);
            }
            return result;
        }

        Draft& m_draft;
    };
}
