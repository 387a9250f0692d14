// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Cuts preprocessed C++ into tokens. It accepts any bytes; what is not C++ is for the compiler to refuse.

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace alpaka::detail::source
{
    struct Token
    {
        enum Kind
        {
            Word,
            Number,
            Literal, //!< A string or a character.
            Mark //!< `<` and `>` are always one each, as they may be a template's brackets.
        };

        Kind kind;
        std::string_view text;
    };

    //! Comments, and the lines that begin with `#`, count as space.
    class Lexer
    {
    public:
        static std::vector<Token> tokensOf(std::string_view text)
        {
            Lexer lexer{text};
            std::vector<Token> tokens;
            while(lexer.skipSpace())
            {
                auto const begin = lexer.m_position;
                auto const kind = lexer.skipToken();
                tokens.push_back({kind, text.substr(begin, lexer.m_position - begin)});
            }
            return tokens;
        }

    private:
        explicit Lexer(std::string_view text) : m_text(text)
        {
        }

        static bool isDigit(char c)
        {
            return c >= '0' && c <= '9';
        }

        static bool isInWord(char c)
        {
            auto const lower = static_cast<unsigned char>(c | 0x20);
            return (lower >= 'a' && lower <= 'z') || lower >= 0x80 || isDigit(c) || c == '_' || c == '$' || c == '\\';
        }

        static bool isAnyOf(char c, std::string_view choices)
        {
            return choices.find(c) != std::string_view::npos;
        }

        [[nodiscard]] char peek(std::size_t ahead = 0) const
        {
            return m_position + ahead < m_text.size() ? m_text[m_position + ahead] : '\0';
        }

        void advance(std::size_t count)
        {
            m_position = std::min(m_position + count, m_text.size());
        }

        void skipTo(std::string_view end)
        {
            m_position = std::min(m_text.find(end, m_position), m_text.size());
        }

        void skipBlockComment()
        {
            advance(2);
            skipTo("*/");
            advance(2);
        }

        //! False at the end of the text.
        bool skipSpace()
        {
            for(bool beginsLine = m_position == 0; m_position != m_text.size();)
                if(isAnyOf(peek(), " \t\r\n\v\f"))
                {
                    beginsLine = beginsLine || peek() == '\n';
                    advance(1);
                }
                else if((peek() == '#' && beginsLine) || (peek() == '/' && peek(1) == '/'))
                    skipTo("\n");
                else if(peek() == '/' && peek(1) == '*')
                    skipBlockComment();
                else
                    return true;
            return false;
        }

        Token::Kind skipToken()
        {
            if(isDigit(peek()) || (peek() == '.' && isDigit(peek(1))))
                return skipNumber();
            auto const begin = m_position;
            while(isInWord(peek()))
                advance(1);
            auto const word = m_text.substr(begin, m_position - begin);
            if(peek() == '"' && (word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R"))
                return skipRawString();
            if(!word.empty())
                return Token::Word;
            return isAnyOf(peek(), "\"'") ? skipQuoted() : skipMark();
        }

        Token::Kind skipNumber()
        {
            while(isInWord(peek()) || peek() == '.' || (peek() == '\'' && isInWord(peek(1))))
                advance(isAnyOf(peek(), "eEpP") && isAnyOf(peek(1), "+-") ? 2 : 1);
            return Token::Number;
        }

        //! An unclosed one ends with its line.
        Token::Kind skipQuoted()
        {
            char const quote = peek();
            advance(1);
            while(m_position != m_text.size() && peek() != quote && peek() != '\n')
                advance(peek() == '\\' ? 2 : 1);
            advance(peek() == quote ? 1 : 0);
            return Token::Literal;
        }

        Token::Kind skipRawString()
        {
            constexpr std::size_t longestDelimiter = 16;
            auto const head = m_text.substr(m_position + 1, longestDelimiter + 1);
            auto const delimiter = head.substr(0, head.find('('));
            if(delimiter.size() == head.size())
                return skipQuoted();
            advance(delimiter.size() + 2);
            while(m_position != m_text.size())
            {
                skipTo(")");
                advance(1);
                if(m_text.substr(m_position).starts_with(delimiter) && peek(delimiter.size()) == '"')
                {
                    advance(delimiter.size() + 1);
                    return Token::Literal;
                }
            }
            return Token::Literal;
        }

        Token::Kind skipMark()
        {
            auto const rest = m_text.substr(m_position);
            bool const isPair = rest.starts_with("::") || rest.starts_with("->") || rest.starts_with("--")
                             || (peek(1) == '=' && isAnyOf(peek(), "=!<>+-*/%&|^"));
            advance(rest.starts_with("...") || rest.starts_with("<=>") ? 3 : isPair ? 2 : 1);
            return Token::Mark;
        }

        std::string_view m_text;
        std::size_t m_position = 0;
    };
}
