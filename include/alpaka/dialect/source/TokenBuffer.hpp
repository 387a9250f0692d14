// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/source/Lexer.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka::detail::source
{
    //! The number of a token. It may lie outside the text, where every token is empty.
    using TokenIndex = std::ptrdiff_t;

    //! The tokens [begin, end).
    struct TokenRange
    {
        TokenIndex begin;
        TokenIndex end;
    };

    //! A text as tokens, with the changes that are to be made to it. No change moves a token to another line.
    class TokenBuffer
    {
    public:
        explicit TokenBuffer(std::string_view text) : m_text(text), m_tokens(Lexer::tokensOf(text))
        {
            std::vector<TokenIndex> open;
            for(TokenIndex place = 0; place != size(); ++place)
            {
                m_partners.push_back(place);
                if(is(place, {"(", "[", "{"}))
                    open.push_back(place);
                else if(isCloser(place) && !open.empty())
                {
                    std::swap(m_partners.back(), m_partners[static_cast<std::size_t>(open.back())]);
                    open.pop_back();
                }
            }
        }

        [[nodiscard]] TokenIndex size() const
        {
            return static_cast<TokenIndex>(m_tokens.size());
        }

        [[nodiscard]] bool has(TokenIndex place) const
        {
            return place >= 0 && place < size();
        }

        std::string_view operator[](TokenIndex place) const
        {
            return has(place) ? tokenAt(place).text : std::string_view{};
        }

        [[nodiscard]] bool is(TokenIndex place, std::initializer_list<std::string_view> choices) const
        {
            return std::ranges::find(choices, (*this)[place]) != choices.end();
        }

        [[nodiscard]] bool is(TokenIndex place, Token::Kind kind) const
        {
            return has(place) && tokenAt(place).kind == kind;
        }

        [[nodiscard]] bool isCloser(TokenIndex place) const
        {
            return is(place, {")", "]", "}"});
        }

        //! The other end of a bracket; for any other token, itself.
        [[nodiscard]] TokenIndex partnerOf(TokenIndex place) const
        {
            return has(place) ? m_partners[static_cast<std::size_t>(place)] : place;
        }

        //! The next token, or the one behind the brackets that begin here.
        [[nodiscard]] TokenIndex after(TokenIndex place) const
        {
            return std::max(place, partnerOf(place)) + 1;
        }

        [[nodiscard]] TokenIndex before(TokenIndex place) const
        {
            return std::min(place, partnerOf(place)) - 1;
        }

        //! The first of `choices` from `place` on, outside further brackets; else where the enclosing ones close.
        [[nodiscard]] TokenIndex find(TokenIndex place, std::initializer_list<std::string_view> choices) const
        {
            while(has(place) && !is(place, choices) && !isCloser(place))
                place = after(place);
            return place;
        }

        [[nodiscard]] bool contains(TokenRange range, std::initializer_list<std::string_view> choices) const
        {
            for(TokenIndex place = range.begin; place < range.end; place = after(place))
                if(is(place, choices))
                    return true;
            return false;
        }

        //! The other end of the template arguments that begin or end at `place`; `place` if there is none.
        [[nodiscard]] TokenIndex angledPartnerOf(TokenIndex place) const
        {
            bool const isForward = (*this)[place] == "<";
            int depth = 0;
            for(TokenIndex next = place; has(next) && (*this)[next] != ";";
                next = isForward ? after(next) : before(next))
            {
                if(isForward ? isCloser(next) : is(next, {"(", "[", "{"}))
                    break;
                depth += (*this)[next] == "<" ? 1 : (*this)[next] == ">" ? -1 : 0;
                if(depth == 0)
                    return next;
            }
            return place;
        }

        //! The tokens on one line, with a space wherever the text has any.
        [[nodiscard]] std::string spell(TokenRange range) const
        {
            std::string text;
            for(TokenIndex place = range.begin; place < range.end; ++place)
            {
                if(place != range.begin && !isAdjacent(place - 1))
                    text += ' ';
                text += (*this)[place];
            }
            std::ranges::replace(text, '\n', ' ');
            return text;
        }

        //! Whether the next token follows with no space.
        [[nodiscard]] bool isAdjacent(TokenIndex place) const
        {
            return (*this)[place].data() + (*this)[place].size() == (*this)[place + 1].data();
        }

        void replace(TokenIndex place, std::string_view text)
        {
            auto const old = (*this)[place];
            Change& change = m_changes[place];
            change.isReplaced = true;
            change.replacement = std::string{text}; // Optimising g++ 12 warns falsely if it assigns the view.
            change.replacement.append(static_cast<std::size_t>(std::ranges::count(old, '\n')), '\n');
        }

        void erase(TokenRange range)
        {
            for(TokenIndex place = range.begin; place < range.end; ++place)
                replace(place, " ");
        }

        void insertBefore(TokenIndex place, std::string_view text)
        {
            m_changes[place].prefix.append(" ").append(text).append(" ");
        }

        void insertAfter(TokenIndex place, std::string_view text)
        {
            m_changes[place].suffix.append(" ").append(text).append(" ");
        }

        [[nodiscard]] std::string changedText() const
        {
            std::string text;
            std::size_t copied = 0;
            for(auto const& [place, change] : m_changes)
                if(has(place))
                {
                    auto const token = (*this)[place];
                    auto const start = static_cast<std::size_t>(token.data() - m_text.data());
                    text.append(m_text, copied, start - copied).append(change.prefix);
                    text.append(change.isReplaced ? change.replacement : token).append(change.suffix);
                    copied = start + token.size();
                }
            return text.append(m_text, copied);
        }

    private:
        struct Change
        {
            std::string prefix;
            std::string replacement;
            std::string suffix;
            bool isReplaced = false;
        };

        [[nodiscard]] Token const& tokenAt(TokenIndex place) const
        {
            return m_tokens[static_cast<std::size_t>(place)];
        }

        std::string_view m_text;
        std::vector<Token> m_tokens;
        std::vector<TokenIndex> m_partners;
        std::map<TokenIndex, Change> m_changes;
    };
}
