// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/opencl/Integers.hpp>
#include <alpaka/rtc/opencl/Tokens.hpp>

#include <cstdint>

namespace alpaka::detail::opencl
{
    //! The condition of an `#if`, with its macros replaced.
    class Condition : Cursor
    {
    public:
        using Cursor::Cursor;

        bool holds()
        {
            bool const result = conditional(true).bits != 0;
            if(!atEnd())
                refuse({"unexpected '", peek().text, "' in the condition"});
            return result;
        }

    private:
        struct Value
        {
            std::int64_t bits = 0;
            bool isUnsigned = false;
        };

        Value conditional(bool isEvaluated)
        {
            Nesting const nesting{m_depth};
            Value const condition = binary(1, isEvaluated);
            if(!accept("?"))
                return condition;
            Value const yes = conditional(isEvaluated && condition.bits != 0);
            expect(":");
            Value const no = conditional(isEvaluated && condition.bits == 0);
            return {condition.bits != 0 ? yes.bits : no.bits, yes.isUnsigned || no.isUnsigned};
        }

        Value binary(int lowest, bool isEvaluated)
        {
            Value left = unary(isEvaluated);
            while(precedenceOf(peek()) >= lowest)
            {
                int const level = precedenceOf(peek());
                auto const op = take().text;
                Value const right = binary(level + 1, isEvaluated && op != (left.bits != 0 ? "||" : "&&"));
                bool const isUnsigned = left.isUnsigned || (right.isUnsigned && !isAmong(op, "<< >>"));
                auto const bits = fold(op, left.bits, right.bits, isUnsigned);
                if(!bits && isEvaluated)
                    refuse({"the condition divides by zero"});
                left = {bits.value_or(0), isUnsigned && !givesTruth(op)};
            }
            return left;
        }

        Value unary(bool isEvaluated)
        {
            if(atEnd())
                refuse({"the condition lacks an operand"});
            auto const& token = take();
            if(token.kind == Token::Word)
                return {token.text == "true" ? 1 : 0};
            if(token.kind == Token::Character)
                return {readCharacter(token.text)};
            if(token.kind == Token::Number)
            {
                auto const literal = readInteger(token.text);
                return {static_cast<std::int64_t>(literal.value), literal.isUnsigned || literal.value > INT64_MAX};
            }
            if(token.text == "(")
            {
                Value const inner = conditional(isEvaluated);
                expect(")");
                return inner;
            }
            if(!isAmong(token.text, "+ - ~ !"))
                refuse({"unexpected '", token.text, "' in the condition"});
            Nesting const nesting{m_depth};
            auto const [bits, isUnsigned] = unary(isEvaluated);
            if(token.text == "!")
                return {bits == 0 ? 1 : 0};
            return {token.text == "~" ? ~bits : fold(token.text, 0, bits, true).value_or(0), isUnsigned};
        }

        int m_depth = 0;
    };
}
