// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! C99's macro replacement.

#include <alpaka/rtc/opencl/Scanner.hpp>
#include <alpaka/rtc/opencl/Tokens.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace alpaka::detail::opencl
{
    inline std::string spell(Tokens const& tokens, bool escapesLiterals = false)
    {
        std::string text;
        for(auto const& token : tokens)
            text.append(token.followsSpace && !text.empty() ? " " : "")
                .append(escapesLiterals ? escaped(token.text) : token.text);
        return text;
    }

    class Macros
    {
    public:
        explicit Macros(Sources& sources) : m_sources(sources)
        {
        }

        //! Reads what follows `#define`.
        void define(Cursor& line)
        {
            auto const name = line.takeWord();
            Macro macro;
            macro.takesArguments = !line.peek().followsSpace && line.accept("(");
            if(macro.takesArguments && !line.accept(")"))
            {
                do
                {
                    auto const parameter = line.peek().text == "..." ? "__VA_ARGS__" : line.takeWord();
                    if(!macro.parameters.emplace(parameter, macro.parameters.size()).second)
                        refuse({"the macro '", name, "' has two parameters named '", parameter, "'"});
                    macro.isVariadic = line.accept("...");
                } while(!macro.isVariadic && line.accept(","));
                line.expect(")");
            }
            macro.body = line.takeRest();
            if(!macro.body.empty() && (macro.body.front().text == "##" || macro.body.back().text == "##"))
                refuse({"'##' cannot begin or end the macro '", name, "'"});
            m_macros[name] = std::move(macro);
        }

        void undefine(std::string_view name)
        {
            m_macros.erase(name);
        }

        [[nodiscard]] bool has(std::string_view name) const
        {
            return m_macros.contains(name) || isAmong(name, "__LINE__ __FILE__");
        }

        //! Replaces all macros in `tokens`. In a condition, it evaluates `defined` too.
        Tokens expand(Tokens const& tokens, bool isCondition = false)
        {
            Nesting const nesting{m_depth};
            Tokens pending(tokens.rbegin(), tokens.rend());
            Tokens result;
            while(skipEnds(pending))
            {
                Token token = take(pending);
                m_sources.current = token.location;
                auto const found
                    = token.kind == Token::Word && !token.isFinal ? m_macros.find(token.text) : m_macros.end();
                if(found != m_macros.end() && (!found->second.takesArguments || accept(pending, "(")))
                {
                    replace(token, found->second, pending, isCondition);
                    continue;
                }
                if(isCondition && token.text == "defined")
                {
                    token.kind = Token::Number;
                    token.text = takeIsDefined(pending) ? "1" : "0";
                }
                else if(token.text == "__LINE__")
                {
                    token.kind = Token::Number;
                    token.text = m_sources.keep(std::to_string(token.location.line));
                }
                else if(token.text == "__FILE__")
                    token = quoted(escaped(token.location.file));
                result.push_back(token);
            }
            return result;
        }

    private:
        struct Macro
        {
            std::unordered_map<std::string_view, std::size_t> parameters;
            Tokens body;
            bool takesArguments = false;
            bool isVariadic = false;
            bool isBeingReplaced = false;
        };

        struct Argument
        {
            Tokens written;
            std::optional<Tokens> expanded;
        };

        //! Pops the marks that end replacements off the back of `pending`, where the next token is. Returns false if no
        //! token is left.
        bool skipEnds(Tokens& pending)
        {
            for(; !pending.empty() && pending.back().kind == Token::EndOfMacro; pending.pop_back())
                m_macros[pending.back().text].isBeingReplaced = false;
            return !pending.empty();
        }

        Token take(Tokens& pending)
        {
            Token token = pending.back();
            pending.pop_back();
            if(auto const found = m_macros.find(token.text); found != m_macros.end() && found->second.isBeingReplaced)
                token.isFinal = true;
            return token;
        }

        bool accept(Tokens& pending, std::string_view text)
        {
            return skipEnds(pending) && pending.back().text == text && take(pending).kind != Token::End;
        }

        bool takeIsDefined(Tokens& pending)
        {
            bool const isBracketed = accept(pending, "(");
            Token const name = skipEnds(pending) ? take(pending) : Token{};
            if(name.kind != Token::Word || (isBracketed && !accept(pending, ")")))
                refuse({"'defined' takes one name"});
            return has(name.text);
        }

        std::vector<Argument> takeArguments(std::string_view name, Macro const& macro, Tokens& pending)
        {
            auto const count = macro.parameters.size();
            std::vector<Argument> arguments(1);
            for(int open = 0; open != 0 || !accept(pending, ")");)
            {
                if(!skipEnds(pending))
                    refuse({"the arguments of the macro '", name, "' have no end"});
                Token const token = take(pending);
                m_sources.charge(1, token.text.size());
                open += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
                if(token.text == "," && open == 0 && !(macro.isVariadic && arguments.size() == count))
                    arguments.emplace_back();
                else
                    arguments.back().written.push_back(token);
            }
            if((macro.isVariadic && arguments.size() + 1 == count)
               || (count == 0 && arguments.size() == 1 && arguments[0].written.empty()))
                arguments.resize(count);
            if(arguments.size() != count)
                refuse({"the macro '", name, "' takes ", count, " arguments, not ", arguments.size()});
            return arguments;
        }

        void replace(Token name, Macro& macro, Tokens& pending, bool isCondition)
        {
            auto arguments = macro.takesArguments ? takeArguments(name.text, macro, pending) : std::vector<Argument>{};
            Tokens tokens = substitute(macro, arguments, isCondition);
            if(!tokens.empty())
                tokens.front().followsSpace = name.followsSpace;
            for(auto& token : tokens)
                token.location = name.location;
            macro.isBeingReplaced = true;
            name.kind = Token::EndOfMacro;
            pending.push_back(name);
            pending.insert(pending.end(), tokens.rbegin(), tokens.rend());
        }

        Tokens substitute(Macro const& macro, std::vector<Argument>& arguments, bool isCondition)
        {
            auto const textAt
                = [&](std::size_t index) { return index < macro.body.size() ? macro.body[index].text : ""; };
            auto const argumentAt = [&](std::size_t index)
            {
                auto const found = macro.parameters.find(textAt(index));
                return found == macro.parameters.end() ? nullptr : &arguments[found->second];
            };

            Tokens result;
            bool isLeftEmpty = false;
            for(std::size_t index = 0; index < macro.body.size(); ++index)
            {
                bool const isPasted = textAt(index) == "##";
                index += isPasted ? 1 : 0;
                bool const followsSpace = macro.body[index].followsSpace;
                Tokens piece{macro.body[index]};
                auto* const argument = argumentAt(index);
                if(textAt(index) == "#" && argumentAt(index + 1) != nullptr)
                {
                    ++index;
                    piece = {quoted(spell(argumentAt(index)->written, true))};
                }
                else if(argument != nullptr && (isPasted || textAt(index + 1) == "##"))
                    piece = argument->written;
                else if(argument != nullptr)
                    piece = argument->expanded ? *argument->expanded
                                               : argument->expanded.emplace(expand(argument->written, isCondition));

                m_sources.charge(piece.size() + 1, 0);
                for(auto const& token : piece)
                    m_sources.charge(0, token.text.size());
                bool const hasLeft = isPasted && !isLeftEmpty && !result.empty();
                if(hasLeft && macro.isVariadic && argument == &arguments.back() && result.back().text == ",")
                    // As in GNU C, the comma is dropped if there are no variable arguments.
                    result.resize(result.size() - (piece.empty() ? 1 : 0));
                else if(hasLeft && !piece.empty())
                {
                    piece.front() = paste(result.back(), piece.front());
                    result.pop_back();
                }
                else if(!piece.empty())
                    piece.front().followsSpace = followsSpace;
                isLeftEmpty = piece.empty() && (!isPasted || isLeftEmpty);
                result.insert(result.end(), piece.begin(), piece.end());
            }
            return result;
        }

        Token paste(Token const& left, Token const& right)
        {
            auto tokens = Scanner::tokensOf(concat({left.text, right.text}), m_sources.current, m_sources);
            if(tokens.size() != 1)
                refuse({"pasting '", left.text, "' and '", right.text, "' does not give one token"});
            tokens[0].followsSpace = left.followsSpace;
            return tokens[0];
        }

        Token quoted(std::string_view text)
        {
            return {m_sources.keep(concat({"\"", text, "\""})), m_sources.current, Token::String};
        }

        Sources& m_sources;
        std::unordered_map<std::string_view, Macro> m_macros;
        int m_depth = 0;
    };
}
