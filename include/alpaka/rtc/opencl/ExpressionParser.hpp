// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reads expressions.

#include <alpaka/rtc/opencl/Access.hpp>
#include <alpaka/rtc/opencl/TypeParser.hpp>

#include <optional>
#include <string>
#include <utility>

namespace alpaka::detail::opencl
{
    class ExpressionParser : public TypeParser
    {
    public:
        using TypeParser::TypeParser;

    protected:
        Expression expression()
        {
            Expression first = assignment();
            if(peek().text != ",")
                return first;
            while(accept(","))
            {
                Expression const next = valueOf(assignment());
                first = {std::move(first.code.append(", ").append(next.code)), next.type};
            }
            return {concat({"(", first.code, ")"}), first.type};
        }

        Expression assignment()
        {
            Expression target = conditional();
            auto const op = peek().text;
            if(!accept("= += -= *= /= %= &= |= ^= <<= >>="))
                return target;
            Nesting const nesting{m_depth};
            return m_operators.assign(op.substr(0, op.size() - 1), target, assignment());
        }

        std::int64_t constant() override
        {
            auto const value = conditional().constant;
            if(!value)
                refuse({"this must be an integer constant"});
            return *value;
        }

        //! Reads a list in braces, whose `{` comes next. An array of unknown length gets its length.
        virtual std::string braced(Type& type) = 0;

        Scalar m_unsuffixed = Scalar::Double;

        //! Declarations for the top of the current function; nothing outside one.
        std::optional<std::string> m_temporaries;

    private:
        static void checkChain(int length)
        {
            if(length > longestChain)
                refuse({"there are more than ", longestChain, " operators in a row"});
        }

        Expression conditional()
        {
            Expression condition = binary(1);
            if(!accept("?"))
                return condition;
            Nesting const nesting{m_depth};
            Expression yes = expression();
            expect(":");
            return m_operators.choose(std::move(condition), std::move(yes), conditional());
        }

        Expression binary(int lowest)
        {
            Expression left = unary();
            for(int length = 1; precedenceOf(peek()) >= lowest; ++length)
            {
                int const level = precedenceOf(peek());
                auto const op = take().text;
                left = m_operators.binary(op, std::move(left), binary(level + 1));
                checkChain(length);
            }
            return left;
        }

        bool acceptOpeningOfType()
        {
            return peek().text == "(" && beginsType(1) && accept("(");
        }

        Expression unary()
        {
            Nesting const nesting{m_depth};
            auto const op = peek().text;
            if(accept("+ - ~ !"))
                return m_operators.unary(op, unary());
            if(accept("++ --"))
                return m_operators.step(op, unary(), false);
            if(accept("*"))
                return targetOf(unary());
            if(accept("&"))
                return addressOf(unary());
            if(accept("sizeof vec_step __alignof__ __alignof _Alignof"))
            {
                Type const type = acceptOpeningOfType() ? typeName() : unary().type;
                if(op == "vec_step")
                    return integerConstant(type.storedLanes());
                return integerConstant(
                    static_cast<std::int64_t>(op == "sizeof" ? sizeOf(type) : alignmentOf(type)), Scalar::Ulong);
            }
            return acceptOpeningOfType() ? cast(typeName()) : suffixed(primary());
        }

        static Expression addressOf(Expression const& operand)
        {
            if(!operand.isLvalue || operand.swizzle)
                refuse({"this '", nameOf(operand.type), "' has no address"});
            return {concat({"(&", operand.code, ")"}), pointerTo(operand.type)};
        }

        Expression cast(Type type)
        {
            if(peek().text == "{")
                return suffixed(compoundLiteral(std::move(type)));
            if(!type.isVector() || peek().text != "(" || beginsType(1))
                return m_operators.convert(unary(), type, true);
            take();
            Expressions const parts = arguments();
            // In `(float4)(x).y` the suffix belongs to x, unless x is a scalar that cannot have it.
            if(parts.size() == 1 && !parts[0].type.isScalar())
                return m_operators.convert(suffixed({concat({"(", parts[0].code, ")"}), parts[0].type}), type, true);
            return suffixed(
                parts.size() == 1 ? m_operators.convert(parts[0], type) : m_operators.join(parts, unqualified(type)));
        }

        //! A compound literal lives as long as its block, which a C++ temporary would not. So it gets a variable at the
        //! top of the function.
        Expression compoundLiteral(Type type)
        {
            auto const list = braced(type);
            auto const box = concat({"Box<", codeOf(writable(type)), ">"});
            if(!m_temporaries)
                return {concat({box, "{", list, "}.value"}), type};
            auto const name = "t" + std::to_string(m_temporaries->size());
            *m_temporaries += concat({box, " ", name, "; "});
            return {concat({"(", name, " = ", box, "{", list, "}).value"}), type, true};
        }

        Expressions arguments()
        {
            Expressions list;
            while(!accept(")"))
            {
                if(!list.empty())
                    expect(",");
                list.push_back(valueOf(assignment()));
            }
            return list;
        }

        Expression suffixed(Expression operand)
        {
            for(int length = 1;; ++length)
            {
                if(auto const op = peek().text; accept("["))
                {
                    operand = elementOf(operand, expression());
                    expect("]");
                }
                else if(accept(". ->"))
                    operand = memberOf(op == "." ? std::move(operand) : targetOf(operand), takeWord(), m_operators);
                else if(accept("++ --"))
                    operand = m_operators.step(op, operand, true);
                else
                    return operand;
                checkChain(length);
            }
        }

        Expression primary()
        {
            auto const& token = take();
            if(token.kind == Token::Word)
                return accept("(") ? call(token) : variable(token.text);
            if(token.kind == Token::Number)
                return numberLiteral(token.text, m_unsuffixed);
            if(token.kind == Token::Character)
                return integerConstant(readCharacter(token.text));
            if(token.kind == Token::String)
                return string(token);
            if(token.text != "(")
                refuse({"expected an expression before '", token.text, "'"});
            if(peek().text == "{")
                refuse({"a statement expression is not supported: alpaka leaves out compiler extensions"});
            Expression inner = expression();
            expect(")");
            inner.code = concat({"(", inner.code, ")"});
            return inner;
        }

        Expression string(Token const& first)
        {
            std::string code{first.text};
            auto length = charactersOf(first.text).size() + 1;
            while(peek().kind == Token::String)
            {
                length += charactersOf(peek().text).size();
                code.append(" ").append(take().text);
            }
            return {code, arrayOf(qualified(numberType(Scalar::Char), {Space::Constant, true}), length)};
        }

        Expression variable(std::string_view name)
        {
            auto const* symbol = m_scopes.find(name);
            if(symbol != nullptr && symbol->kind != Symbol::Value)
                refuse({"'", name, "' is not a value"});
            return symbol != nullptr ? symbol->meaning : builtinValue(name);
        }

        Expression call(Token const& name)
        {
            Expressions given = arguments();
            auto* const function = m_scopes.find(name.text);
            if(function == nullptr)
            {
                for(auto& argument : given)
                    argument.code = concat({"(", argument.code, ")"});
                return callBuiltin({name.text, std::move(given), m_operators});
            }
            if(function->kind != Symbol::Function)
                refuse({"'", name.text, "' is not a function"});
            if(given.size() != function->parameters.size())
                refuse({"'", name.text, "' takes ", function->parameters.size(), " arguments, not ", given.size()});
            if(function->firstCall.line == 0)
                function->firstCall = name.location;
            std::string list;
            for(std::size_t index = 0; index != given.size(); ++index)
                appendItem(list, m_operators.convert(given[index], function->parameters[index]).code);
            return {concat({function->meaning.code, "(", list, ")"}), function->meaning.type};
        }
    };
}
