// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reads statements and the declarations of variables.

#include <alpaka/rtc/opencl/InitialiserParser.hpp>

#include <string>

namespace alpaka::detail::opencl
{
    class StatementParser : public InitialiserParser
    {
    public:
        using InitialiserParser::InitialiserParser;

    protected:
        //! Takes a function's declarator and what follows it. True if that was a body.
        virtual bool function(Specifiers const& given, Declarator const& declared) = 0;

        //! Lets the compiler blame the user's line for what is written next.
        void markLine()
        {
            auto const [file, line] = peek().location;
            if(line > 0)
                m_code += concat(
                    {"\n#line ",
                     std::to_string(line),
                     file == m_markedFile ? "" : concat({" \"", escaped(file), "\""}),
                     "\n"});
            m_markedFile = file;
        }

        bool acceptContraction()
        {
            if(!accept("__contract"))
                return false;
            m_operators.mayContract = takeWord() != "OFF";
            return true;
        }

        void declaration(Attributes const& leading = {})
        {
            auto common = specifiers();
            common.attributes.alignment = std::max(common.attributes.alignment, leading.alignment);
            if(accept(";"))
                return;
            do
            {
                auto given = common;
                auto declared = declarator(given.type, given.attributes);
                if(declared.name.empty() || (declared.isFunction && given.isTypedef))
                    refuse(
                        {declared.isFunction ? "OpenCL C has no pointers to functions"
                                             : "this declaration lacks a name"});
                if(given.isTypedef)
                    m_scopes.declare(declared.name, {Symbol::TypeName, {"", declared.type}});
                else if(!declared.isFunction)
                    variable(given, declared);
                else if(function(given, declared))
                    return;
            } while(accept(","));
            expect(";");
        }

        //! The statements up to the closing brace of a function, whose opening one has been taken.
        void functionBody(Type const& result)
        {
            m_result = result;
            m_hasJumps = false;
            for(std::size_t ahead = 0, open = 1; open != 0 && peek(ahead).kind != Token::End; ++ahead)
            {
                auto const text = peek(ahead).text;
                open = text == "{" ? open + 1 : text == "}" ? open - 1 : open;
                m_hasJumps = m_hasJumps || text == "goto" || text == "switch";
            }
            m_code += "{ ";
            auto const top = m_code.size();
            m_temporaries.emplace();
            statements();
            m_code.insert(top, std::exchange(m_temporaries, std::nullopt).value_or(""));
            // C lets a function end without its result.
            m_code += result.kind == Type::Void ? " }" : " return {}; }";
        }

        std::string m_code;

    private:
        void variable(Specifiers const& given, Declarator const& declared)
        {
            auto const space = declared.type.qualifiers.space;
            bool const isStatic = space == Space::Constant || given.isStatic || !m_temporaries;
            auto const name = userName(declared.name);
            auto& meaning = m_scopes.declare(declared.name, {Symbol::Value, {name, declared.type, true}}).meaning;
            auto& type = meaning.type;
            if(space == Space::Local && m_temporaries)
                return localVariable(given, meaning);
            if(space == Space::Global
               || (isStatic && !type.qualifiers.isConst
                   && !(type.target && type.target->qualifiers.space == Space::Constant))
               || given.isExtern)
                refuse(
                    {"'", declared.name, "' outlives a work-item, so it must be __constant and have its value here"});

            Expression const value = !accept("=") ? Expression{isStatic ? "{}" : "", type}
                                   : isStatic     ? staticInitialiser(type)
                                                  : initialiser(type);
            sizeOf(type); // This refuses a type that has no size.
            if(type.qualifiers.isConst && !type.qualifiers.isVolatile && type.isInteger())
                meaning.constant = value.constant;

            if(isStatic)
                m_code += concat(
                    {"static __constant__ ",
                     type.kind == Type::Number ? "constexpr " : "",
                     declarationOf(qualified(type, {.isConst = true}), name),
                     "= ",
                     value.code,
                     ";"});
            else if(value.code.empty() || !m_hasJumps)
                m_code
                    += concat({declarationOf(writable(type), name), value.code.empty() ? "" : "= ", value.code, ";"});
            else // C may jump past an initialisation, and C++ may not.
                m_code += concat(
                    {declarationOf(writable(type), name),
                     "; ",
                     type.kind == Type::Array ? replaced("(Box<decltype(@)>&) @ = Box<decltype(@)>{", '@', name)
                                              : name + " = ",
                     value.code,
                     type.kind == Type::Array ? "};" : ";"});
        }

        //! Reads the initialiser of a static variable. That must be a constant expression in C++, so it can use neither
        //! temporaries nor the helpers that keep a product from fusing.
        Expression staticInitialiser(Type& type)
        {
            auto temporaries = std::exchange(m_temporaries, std::nullopt);
            bool const mayContract = std::exchange(m_operators.mayContract, true);
            Expression value = initialiser(type);
            m_temporaries = std::move(temporaries);
            m_operators.mayContract = mayContract;
            return value;
        }

        void localVariable(Specifiers const& given, Expression& variable)
        {
            if(peek().text == "=")
                refuse({"a __local variable cannot have an initialiser"});
            if(given.isExtern && variable.type.kind == Type::Array)
            {
                variable.type = pointerTo(*variable.type.target);
                variable = {concat({"((", codeOf(variable.type), ") dynamicShared())"}), variable.type};
                return;
            }
            // Kernels read such arrays through wider types, as drivers align them generously.
            Type stored = writable(variable.type);
            if(sizeOf(stored) >= 16)
                stored.askedAlignment = std::max<std::size_t>(stored.askedAlignment, 16);
            m_code += concat({"__shared__ ", declarationOf(stored, variable.code), ";"});
        }

        std::string condition()
        {
            expect("(");
            auto const code = m_operators.truthOf(expression()).code;
            expect(")");
            return concat({"(", code, ")"});
        }

        //! Reads statements up to the closing brace, which also ends the effect of a pragma among them.
        void statements()
        {
            bool const mayContract = m_operators.mayContract;
            while(!accept("}"))
                if(!acceptContraction())
                    statement();
            m_operators.mayContract = mayContract;
        }

        void block()
        {
            m_scopes.open();
            m_code += "{";
            if(accept("{"))
                statements();
            else
                statement();
            m_code += "}";
            m_scopes.close();
        }

        void statement()
        {
            Nesting const nesting{m_depth};
            markLine();
            while(label())
                ;
            Attributes attributes;
            readAttributes(attributes);
            auto const word = peek().text;
            auto const unrolling = attributes.unrolling
                                     ? concat(
                                           {"\n#pragma unroll ",
                                            *attributes.unrolling == 0 ? "" : std::to_string(*attributes.unrolling),
                                            "\n"})
                                     : "";
            if(word == "{")
                block();
            else if(accept("if"))
                ifStatement();
            else if(accept("switch"))
                switchStatement();
            else if(accept("while"))
            {
                m_code += concat({unrolling, word, condition()});
                block();
            }
            else if(accept("do"))
            {
                m_code += unrolling + "do";
                block();
                expect("while");
                m_code += concat({"while", condition(), ";"});
                expect(";");
            }
            else if(accept("for"))
                forStatement(unrolling);
            else if(accept("break continue goto"))
            {
                m_code += concat({word, " ", word == "goto" ? userName(takeWord()) : "", ";"});
                expect(";");
            }
            else if(accept("return"))
                returnStatement();
            else if(word != "}")
                simpleStatement(attributes);
        }

        bool label()
        {
            if(accept("case"))
                m_code += "case " + integerConstant(constant(), m_switched).code;
            else if(peek().kind == Token::Word && peek(1).text == ":")
                m_code += accept("default") ? "default" : userName(take().text);
            else
                return false;
            expect(":");
            m_code += ":;";
            return true;
        }

        void simpleStatement(Attributes const& leading = {})
        {
            if(beginsType())
                return declaration(leading);
            m_code += peek().text == ";" ? ";" : concat({"(void) (", expression().code, ");"});
            expect(";");
        }

        void ifStatement()
        {
            for(int length = 0; length != longestChain; ++length)
            {
                m_code += "if" + condition();
                block();
                if(!accept("else"))
                    return;
                m_code += "else ";
                if(!accept("if"))
                    return block();
            }
            refuse({"there are more than ", longestChain, " branches in a row"});
        }

        void switchStatement()
        {
            expect("(");
            Expression const value = m_operators.unary("+", expression());
            if(!value.type.isInteger())
                refuse({"switch takes an integer, not '", nameOf(value.type), "'"});
            expect(")");
            m_code += concat({"switch(+(", value.code, "))"});
            auto const outer = std::exchange(m_switched, value.type.scalar);
            block();
            m_switched = outer;
        }

        void forStatement(std::string_view unrolling)
        {
            m_scopes.open();
            m_code += "{";
            expect("(");
            simpleStatement();
            m_code += concat(
                {unrolling, "for(; ", peek().text == ";" ? "" : m_operators.truthOf(expression()).code, "; "});
            expect(";");
            m_code += concat({peek().text == ")" ? "" : expression().code, ")"});
            expect(")");
            block();
            m_code += "}";
            m_scopes.close();
        }

        void returnStatement()
        {
            if(peek().text == ";" && m_result.kind != Type::Void)
                refuse({"this function must return '", nameOf(m_result), "'"});
            m_code
                += concat({"return ", peek().text == ";" ? "" : m_operators.convert(expression(), m_result).code, ";"});
            expect(";");
        }

        std::string_view m_markedFile;
        Type m_result;
        Scalar m_switched = Scalar::Int;
        bool m_hasJumps = false;
    };
}
