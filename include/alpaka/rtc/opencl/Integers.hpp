// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Integer constants, as both `#if` and the language work them out.

#include <alpaka/rtc/opencl/Tokens.hpp>

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace alpaka::detail::opencl
{
    //! Returns the precedence of a binary operator, from 1 for `||` upwards, or 0 for any other token.
    inline int precedenceOf(Token const& token)
    {
        int level = 0;
        if(token.kind == Token::Mark)
            for(auto const* marks : {"||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"})
                if(++level; isAmong(token.text, marks))
                    return level;
        return 0;
    }

    inline bool givesTruth(std::string_view op)
    {
        return isAmong(op, "== != < > <= >= && ||");
    }

    //! Computes `a op b` in 64 bits, with wrap-around. Returns nothing for a division by zero.
    inline std::optional<std::int64_t> fold(std::string_view op, std::int64_t a, std::int64_t b, bool isUnsigned)
    {
        auto const x = static_cast<std::uint64_t>(a);
        auto const y = static_cast<std::uint64_t>(b);
        if(op == "&&" || op == "||")
            return op == "&&" ? a != 0 && b != 0 : a != 0 || b != 0;
        if(op == "<<" || op == ">>")
            return op == "<<" ? x << y % 64 : isUnsigned ? x >> y % 64 : static_cast<std::uint64_t>(a >> y % 64);
        if(givesTruth(op))
            return isAmong(op, a == b ? "== <= >=" : (isUnsigned ? x < y : a < b) ? "!= < <=" : "!= > >=");
        if(op == "/" || op == "%")
        {
            if(b == 0)
                return std::nullopt;
            auto const quotient = isUnsigned ? x / y : b == -1 ? 0 - x : static_cast<std::uint64_t>(a / b);
            return op == "/" ? quotient : x - quotient * y;
        }
        return op == "+" ? x + y
             : op == "-" ? x - y
             : op == "*" ? x * y
             : op == "&" ? x & y
             : op == "|" ? x | y
                         : x ^ y;
    }

    struct IntegerLiteral
    {
        std::uint64_t value = 0;
        bool isDecimal = false;
        bool isUnsigned = false;
        bool isLong = false;
    };

    inline IntegerLiteral readInteger(std::string_view text)
    {
        auto digits = text;
        int base = text.starts_with('0') ? 8 : 10;
        if(removePrefix(digits, "0x") || removePrefix(digits, "0X"))
            base = 16;
        else if(removePrefix(digits, "0b") || removePrefix(digits, "0B"))
            base = 2;
        IntegerLiteral literal{.isDecimal = base == 10};
        auto const [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), literal.value, base);
        std::string suffix{end, digits.data() + digits.size()};
        for(char& c : suffix)
            c = static_cast<char>(c | 0x20);
        if(error != std::errc{} || !(suffix.empty() || isAmong(suffix, "u l ul lu ll ull llu")))
            refuse({"'", text, "' is not an integer of at most 64 bits"});
        literal.isUnsigned = suffix.find('u') != suffix.npos;
        literal.isLong = suffix.find('l') != suffix.npos;
        return literal;
    }

    //! What a string or character literal, with its quotes, stands for.
    inline std::string charactersOf(std::string_view literal)
    {
        constexpr std::string_view named = "abtnvfr";
        std::string characters;
        for(auto rest = literal.substr(1, literal.size() - 2); !rest.empty();)
        {
            bool const isEscaped = rest.size() > 1 && removePrefix(rest, "\\");
            bool const isHex = isEscaped && rest.size() > 1 && removePrefix(rest, "x");
            auto const digits = rest.substr(0, isHex ? rest.size() : isEscaped ? 3 : 0);
            unsigned code = 0;
            auto const count = std::from_chars(digits.data(), digits.data() + digits.size(), code, isHex ? 16 : 8).ptr
                             - digits.data();
            if(count == 0)
                code = isEscaped && named.find(rest[0]) != named.npos
                         ? '\a' + static_cast<unsigned>(named.find(rest[0]))
                         : static_cast<unsigned char>(rest[0]);
            characters += static_cast<char>(code);
            rest.remove_prefix(count == 0 ? 1 : static_cast<std::size_t>(count));
        }
        return characters;
    }

    inline std::int64_t readCharacter(std::string_view literal)
    {
        auto const characters = charactersOf(literal);
        if(characters.size() != 1)
            refuse({literal, " is not one character"});
        return static_cast<signed char>(characters[0]);
    }
}
