// SPDX-License-Identifier: MPL-2.0

#include "Syntax.hpp"

#include <llvm/ADT/StringExtras.h>

#include <bit>

namespace alpaka::lowering::ptx
{
    namespace
    {
        //! Real code nests two or three levels.
        constexpr unsigned maxDepth = 64;

        struct BinaryOperator
        {
            StringLiteral mark;
            unsigned precedence;
            std::uint64_t (*apply)(std::uint64_t, std::uint64_t);
        };

        constexpr BinaryOperator binaryOperators[]
            = {{"|", 1, [](auto a, auto b) { return a | b; }},
               {"^", 2, [](auto a, auto b) { return a ^ b; }},
               {"&", 3, [](auto a, auto b) { return a & b; }},
               {"<<", 4, [](auto a, auto b) { return a << b % 64; }},
               {">>", 4, [](auto a, auto b) { return a >> b % 64; }},
               {"+", 5, [](auto a, auto b) { return a + b; }},
               {"-", 5, [](auto a, auto b) { return a - b; }},
               {"*", 6, [](auto a, auto b) { return a * b; }}};

        class Parser
        {
        public:
            explicit Parser(StringRef text) : m_rest(text)
            {
            }

            Expected<std::vector<Statement>> readAll()
            {
                std::vector<Statement> statements;
                while(!m_stuckAt && !rest().empty())
                    if(take("{"))
                        statements.push_back({Statement::Kind::OpenScope});
                    else if(take("}"))
                        statements.push_back({Statement::Kind::CloseScope});
                    else if(!take(";"))
                        statements.push_back(readStatement());
                if(m_stuckAt)
                    return createStringError(
                        inconvertibleErrorCode(),
                        "alpaka-cc cannot read this inline PTX: `"
                            + m_stuckAt->take_until([](char c) { return c == ';' || c == '\n'; }) + "`");
                return statements;
            }

        private:
            //! Skips spaces and comments.
            StringRef rest()
            {
                for(m_rest = m_rest.ltrim(); m_rest.starts_with("//") || m_rest.starts_with("/*");)
                    m_rest = m_rest.split(m_rest.starts_with("//") ? "\n" : "*/").second.ltrim();
                return m_rest;
            }

            bool take(StringRef mark)
            {
                rest();
                return m_rest.consume_front(mark);
            }

            void require(bool condition)
            {
                if(!condition && !m_stuckAt)
                    m_stuckAt = m_statement;
            }

            //! `::` is part of a word, as in `ld.shared::cta`.
            StringRef takeWord()
            {
                std::size_t size = 0;
                for(StringRef const text = rest(); size < text.size(); ++size)
                    if(text.substr(size).starts_with("::"))
                        ++size;
                    else if(!isAlnum(text[size]) && !StringRef{"_$%."}.contains(text[size]))
                        break;
                require(size != 0);
                StringRef const word = m_rest.take_front(size);
                m_rest = m_rest.drop_front(size);
                return word;
            }

            Statement readStatement()
            {
                m_statement = rest();
                Statement statement{Statement::Kind::Operation};
                if(take("@"))
                    statement.guard = readName();
                statement.word = takeWord();
                if(take(":"))
                    return {Statement::Kind::Label, statement.word};
                if(statement.word.starts_with(".reg"))
                    statement.kind = Statement::Kind::Declaration;
                while(rest().starts_with(".")) // A register's type does not matter: all have 64 bits here.
                    require(statement.kind == Statement::Kind::Declaration && !takeWord().starts_with(".v"));

                if(!rest().empty() && !rest().starts_with(";"))
                    do
                        statement.operands.push_back(readOperand());
                    while(!m_stuckAt && take(","));
                require(take(";") || rest().empty());
                return statement;
            }

            Operand readName()
            {
                bool const isNegated = take("!");
                return {.name = takeWord(), .isNegated = isNegated};
            }

            Operand readOperand()
            {
                if(take("["))
                    return readAddress();
                if(take("{"))
                {
                    Operand list{Operand::Kind::List};
                    do
                        list.parts.push_back(readScalar());
                    while(!m_stuckAt && take(","));
                    require(take("}"));
                    return list;
                }
                Operand first = readScalar();
                if(take("|"))
                    return {.kind = Operand::Kind::List, .parts = {first, readName()}};
                if(take("<"))
                    require(!takeWord().getAsInteger(10, first.integer) && first.integer <= 4096 && take(">"));
                return first;
            }

            Operand readAddress()
            {
                Operand address{.kind = Operand::Kind::Address, .name = takeWord()};
                if(take("+") || rest().starts_with("-"))
                    address.integer = readExpression(0, 0);
                require(take("]"));
                return address;
            }

            Operand readScalar()
            {
                StringRef const text = rest();
                if(text.empty() || !(isDigit(text[0]) || StringRef{"-+~("}.contains(text[0])))
                    return readName();
                StringRef const number
                    = text.take_while([](char c) { return StringRef{"0123456789.eE+-"}.contains(c); });
                if(Operand real{Operand::Kind::Real}; number.contains('.') && !number.getAsDouble(real.real))
                {
                    m_rest = text.drop_front(number.size());
                    return real;
                }
                // These two forms give the bits of a float or a double.
                bool const isFloat = text.starts_with_insensitive("0f");
                if(!isFloat && !text.starts_with_insensitive("0d"))
                    return {.kind = Operand::Kind::Integer, .integer = readExpression(0, 0)};
                std::uint64_t bits = 0;
                require(!takeWord().drop_front(2).getAsInteger(16, bits));
                return {
                    .kind = Operand::Kind::Real,
                    .real
                    = isFloat ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits)};
            }

            std::uint64_t readExpression(unsigned precedence, unsigned depth)
            {
                std::uint64_t value = readFactor(depth);
                auto const isNext
                    = [&](BinaryOperator const& next) { return next.precedence > precedence && take(next.mark); };
                while(!m_stuckAt)
                {
                    auto const* const next = find_if(binaryOperators, isNext);
                    if(next == std::end(binaryOperators))
                        break;
                    value = next->apply(value, readExpression(next->precedence, depth));
                }
                return value;
            }

            std::uint64_t readFactor(unsigned depth)
            {
                std::uint64_t value = 0;
                if(depth == maxDepth)
                    require(false);
                else if(take("-"))
                    value = 0 - readFactor(depth + 1);
                else if(take("~"))
                    value = ~readFactor(depth + 1);
                else if(take("("))
                {
                    value = readExpression(0, depth + 1);
                    require(take(")"));
                }
                else
                    require(!takeWord().rtrim('U').getAsInteger(0, value));
                return value;
            }

            StringRef m_rest;
            StringRef m_statement;
            std::optional<StringRef> m_stuckAt;
        };
    }

    Expected<std::vector<Statement>> parse(StringRef text)
    {
        return Parser{text}.readAll();
    }
}
