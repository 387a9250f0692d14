// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reads specifiers, attributes and declarators. The first of the parser's layers, which together make one pass.

#include <alpaka/rtc/opencl/Builtins.hpp>
#include <alpaka/rtc/opencl/Layout.hpp>
#include <alpaka/rtc/opencl/Scopes.hpp>

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace alpaka::detail::opencl
{
    struct Attributes
    {
        std::size_t alignment = 1;
        bool isPacked = false;
        std::array<unsigned, 3> requiredBlock{};
        std::string launchBounds;
        std::optional<std::int64_t> unrolling; //!< 0 means to unroll fully.
    };

    struct Specifiers
    {
        Type type;
        Attributes attributes;
        bool isTypedef = false;
        bool isKernel = false;
        bool isStatic = false;
        bool isExtern = false;
    };

    struct Declarator
    {
        std::string_view name;
        Type type; //!< For a function, the type of its result.
        bool isFunction = false;
        std::vector<Declarator> parameters;
    };

    class TypeParser : protected Cursor
    {
    public:
        TypeParser(Tokens tokens, Sources& sources) : Cursor(std::move(tokens), sources)
        {
        }

        virtual ~TypeParser() = default;

    protected:
        virtual std::int64_t constant() = 0;

        [[nodiscard]] bool beginsType(std::size_t ahead = 0)
        {
            auto const word = peek(ahead).text;
            return peek(ahead).kind == Token::Word
                && (qualifiersOf(word) || typeNamed(word) || isAmong(word, integerWords) || isAmong(word, ignoredWords)
                    || isAmong(
                        word,
                        "struct union enum typedef static extern kernel __kernel __global__ __attribute__ __attribute "
                        "__launch_bounds__"));
        }

        Specifiers specifiers()
        {
            Specifiers result;
            Qualifiers qualifiers;
            std::optional<Type> type;
            std::string integer;
            for(;;)
            {
                readQualifiers(qualifiers, result.attributes);
                auto const word = peek().text;
                if(accept("typedef"))
                    result.isTypedef = true;
                else if(accept("kernel __kernel __global__"))
                    result.isKernel = true;
                else if(accept("static"))
                    result.isStatic = true;
                else if(accept("extern"))
                    result.isExtern = !accept("\"C\"");
                else if(!type && accept(integerWords))
                    integer.append(word).append(" ");
                else if(type || !integer.empty())
                    break;
                else if(accept("struct union enum"))
                    type = word == "enum" ? enumeration() : record(word);
                else if(auto named = typeNamed(word))
                {
                    type = std::move(named);
                    take();
                }
                else
                    refuseName(takeWord());
            }
            if(integer == "long " && peek().text == "double")
                refuse({"'long double' is reserved in OpenCL C"});
            result.type = qualified(type ? *type : integerType(integer), qualifiers);
            return result;
        }

        //! The name may be missing. Attributes that follow it are added to `attributes`.
        Declarator declarator(Type const& base, Attributes& attributes)
        {
            Declarator result{{}, base, false, {}};
            for(auto const& step : derivations(result, attributes))
                result.type = step.isPointer ? qualified(pointerTo(result.type), step.qualifiers)
                                             : arrayOf(result.type, step.length);
            readAttributes(attributes);
            result.type.askedAlignment = std::max(result.type.askedAlignment, attributes.alignment);
            return result;
        }

        //! Reads the type name of a cast, including the closing parenthesis.
        Type typeName()
        {
            auto given = specifiers();
            auto const declared = declarator(given.type, given.attributes);
            if(!declared.name.empty())
                refuse({"expected ')' before '", declared.name, "'"});
            expect(")");
            return declared.type;
        }

        void readAttributes(Attributes& attributes)
        {
            for(auto word = peek().text; accept("__attribute__ __attribute __launch_bounds__"); word = peek().text)
            {
                expect("(");
                if(word == "__launch_bounds__")
                    do
                        appendItem(attributes.launchBounds, std::to_string(constant()));
                    while(accept(","));
                else
                {
                    expect("(");
                    while(!accept(")"))
                    {
                        readAttribute(attributes);
                        accept(",");
                    }
                }
                expect(")");
            }
        }

        Operators m_operators;
        Scopes m_scopes;
        int m_depth = 0;

    private:
        static constexpr std::string_view integerWords = "signed unsigned char short int long";
        static constexpr std::string_view ignoredWords
            = "inline __inline __inline__ register auto __extension__ read_only __read_only write_only __write_only "
              "read_write __read_write __device__ __host__ __forceinline__ __noinline__";

        struct Derivation
        {
            bool isPointer;
            Qualifiers qualifiers;
            std::size_t length;
        };

        static std::optional<Qualifiers> qualifiersOf(std::string_view word)
        {
            if(isAmong(word, "constant __constant __constant__"))
                return Qualifiers{.space = Space::Constant, .isConst = true};
            if(isAmong(word, "global __global local __local __shared__ private __private"))
                return Qualifiers{
                    word.ends_with("global")    ? Space::Global
                    : word.ends_with("private") ? Space::Private
                                                : Space::Local};
            Qualifiers const plain{
                Space::Private,
                isAmong(word, "const __const"),
                isAmong(word, "volatile __volatile__"),
                isAmong(word, "restrict __restrict __restrict__")};
            return plain.isConst || plain.isVolatile || plain.isRestrict ? std::optional{plain} : std::nullopt;
        }

        static Type integerType(std::string_view words)
        {
            auto const scalar = isAmong("char", words)  ? Scalar::Char
                              : isAmong("short", words) ? Scalar::Short
                              : isAmong("long", words)  ? Scalar::Long
                                                        : Scalar::Int;
            return numberType(isAmong("unsigned", words) ? unsignedLike(scalar) : scalar);
        }

        std::optional<Type> typeNamed(std::string_view word)
        {
            if(auto const* symbol = m_scopes.find(word))
                return symbol->kind == Symbol::TypeName ? std::optional{symbol->meaning.type} : std::nullopt;
            if(word == "void")
                return Type{};
            return numberTypeNamed(
                isAmong(word, "event_t cl_mem_fence_flags") ? "int"
                : word == "_Bool"                           ? "bool"
                                                            : word);
        }

        void readQualifiers(Qualifiers& qualifiers, Attributes& attributes)
        {
            readAttributes(attributes);
            while(qualifiersOf(peek().text) || isAmong(peek().text, ignoredWords))
            {
                qualifiers.add(qualifiersOf(take().text).value_or(Qualifiers{}));
                readAttributes(attributes);
            }
        }

        std::int64_t constantWithin(std::int64_t lowest, std::int64_t highest, std::string_view what)
        {
            auto const value = constant();
            if(value < lowest || value > highest)
                refuse({what, " must be from ", lowest, " to ", highest, ", not ", value});
            return value;
        }

        void readAttribute(Attributes& attributes)
        {
            auto name = takeWord();
            if(removePrefix(name, "__"))
                removeSuffix(name, "__");
            if(isAmong(name, "overloadable ext_vector_type vector_size mode address_space"))
                refuse({"the attribute '", name, "' is not supported: alpaka leaves out compiler extensions"});
            if(name == "packed")
                attributes.isPacked = true;
            else if(name == "aligned")
                attributes.alignment = 16;
            else if(name == "opencl_unroll_hint")
                attributes.unrolling = 0;
            if(!isAmong(name, "aligned opencl_unroll_hint reqd_work_group_size") || !accept("("))
                return skipParentheses();

            if(name == "aligned")
                attributes.alignment = static_cast<std::size_t>(constantWithin(1, 4096, "an alignment"));
            else if(name == "reqd_work_group_size")
                for(auto& extent : attributes.requiredBlock)
                {
                    extent = static_cast<unsigned>(constantWithin(1, 1024, "a work-group's extent"));
                    accept(",");
                }
            else if(peek().text != ")")
                attributes.unrolling
                    = std::max<std::int64_t>(1, constantWithin(0, INT32_MAX, "the count to unroll by"));
            if((attributes.alignment & (attributes.alignment - 1)) != 0)
                refuse({"the alignment ", attributes.alignment, " is not a power of two"});
            expect(")");
        }

        //! The steps from the specifiers' type to the declared one.
        std::vector<Derivation> derivations(Declarator& declared, Attributes& attributes)
        {
            Nesting const nesting{m_depth};
            std::vector<Derivation> steps;
            while(accept("*"))
                readQualifiers(steps.emplace_back(Derivation{true, {}, 0}).qualifiers, attributes);
            std::vector<Derivation> inner;
            if(accept("("))
            {
                inner = derivations(declared, attributes);
                expect(")");
            }
            else if(peek().kind == Token::Word && !peek().text.starts_with("__attribute"))
                declared.name = take().text;
            if(accept("("))
            {
                if(!inner.empty() || declared.isFunction)
                    refuse({"OpenCL C has no pointers to functions"});
                declared.isFunction = true;
                declared.parameters = parameters();
            }
            std::vector<Derivation> arrays;
            while(accept("["))
            {
                while(accept("const restrict __restrict __restrict__ static"))
                    ;
                auto const length = peek().text == "]" ? 0 : constantWithin(1, largestObject, "an array's length");
                arrays.push_back({false, {}, static_cast<std::size_t>(length)});
                expect("]");
            }
            steps.insert(steps.end(), arrays.rbegin(), arrays.rend());
            steps.insert(steps.end(), inner.begin(), inner.end());
            return steps;
        }

        std::vector<Declarator> parameters()
        {
            std::vector<Declarator> result;
            if(peek(1).text == ")")
                accept("void");
            while(!accept(")"))
            {
                if(!result.empty())
                    expect(",");
                auto given = specifiers();
                auto& type = result.emplace_back(declarator(given.type, given.attributes)).type;
                if(type.kind == Type::Array)
                    type = pointerTo(*type.target);
                if(result.back().isFunction || type.kind == Type::Void)
                    refuse({"a parameter can be neither a function nor void"});
                type.askedAlignment = 1;
            }
            return result;
        }

        Type enumeration()
        {
            Attributes ignored;
            readAttributes(ignored);
            if(peek().kind == Token::Word)
                take();
            std::int64_t value = 0;
            for(bool isOpen = accept("{"); isOpen && !accept("}"); ++value)
            {
                auto const name = takeWord();
                value = accept("=") ? constantWithin(INT32_MIN, UINT32_MAX, "an enumerator") : value;
                m_scopes.declare(
                    name, {Symbol::Value, integerConstant(value, value > INT32_MAX ? Scalar::Uint : Scalar::Int)});
                if(peek().text != "}")
                    expect(",");
            }
            return numberType(Scalar::Int);
        }

        //! Every struct moves to the top of the translation, under a name of its own.
        Type record(std::string_view keyword)
        {
            Nesting const nesting{m_depth};
            Attributes attributes;
            readAttributes(attributes);
            auto const tag = peek().kind == Token::Word ? take().text : "";
            auto const* known = m_scopes.find(tag, Scopes::Tags);
            if(peek().text == "{" && !m_scopes.innermost(Scopes::Tags).contains(tag))
                known = nullptr;
            Type type = known != nullptr ? known->meaning.type : Type{Type::Struct};
            if(known == nullptr)
            {
                type.record = &m_records.emplace_back(Record{
                    concat({keyword, " ", tag.empty() ? "<unnamed>" : tag}),
                    concat({"s", std::to_string(m_records.size()), "_", tag}),
                    keyword == "union"});
                m_operators.definitions += concat({keyword, " ", type.record->code, ";\n"});
                if(!tag.empty())
                    m_scopes.innermost(Scopes::Tags)[tag] = {Symbol::TypeName, {"", type}};
            }
            if(accept("{"))
            {
                auto members = memberList();
                readAttributes(attributes);
                m_operators.definitions
                    += define(*type.record, std::move(members), attributes.alignment, attributes.isPacked);
            }
            return type;
        }

        std::vector<Member> memberList()
        {
            std::vector<Member> members;
            while(!accept("}"))
            {
                bool const mayBeAnonymous = isAmong(peek().text, "struct union");
                auto const given = specifiers();
                do
                {
                    auto attributes = given.attributes;
                    auto const member = declarator(given.type, attributes);
                    if(peek().text == ":" || member.isFunction)
                        refuse({"OpenCL C has neither bit-fields nor functions as members"});
                    if(!member.name.empty()
                       || (mayBeAnonymous && member.type.kind == Type::Struct
                           && member.type.record->name.ends_with('>')))
                        members.push_back(
                            {member.name,
                             member.name.empty() ? "m" + std::to_string(members.size()) : userName(member.name),
                             member.type,
                             attributes.isPacked});
                } while(accept(","));
                expect(";");
            }
            return members;
        }

        std::deque<Record> m_records;
    };
}
