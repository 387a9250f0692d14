// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/opencl/ExpressionParser.hpp>
#include <alpaka/rtc/opencl/Initialiser.hpp>

#include <string>
#include <vector>

namespace alpaka::detail::opencl
{
    class InitialiserParser : public ExpressionParser
    {
    public:
        using ExpressionParser::ExpressionParser;

    protected:
        //! What follows the `=` of a declaration. An array of unknown length gets its length.
        Expression initialiser(Type& type)
        {
            if(peek().text != "{" && !beginsStringFor(type))
                return m_operators.convert(assignment(), type);
            auto code = braced(type);
            return {std::move(code), type};
        }

        std::string braced(Type& type) override
        {
            Initialiser whole;
            read(whole, type);
            if(type.kind == Type::Array && type.length == 0)
                type.length = arrayOf(*type.target, whole.parts.size()).length;
            sizeOf(type); // This refuses a type that has no size.
            return whole.spell(type);
        }

    private:
        //! The indices that lead from the object in the current braces down to the part that is filled next.
        using Path = std::vector<std::size_t>;

        [[nodiscard]] bool beginsStringFor(Type const& type) const
        {
            return peek().kind == Token::String && type.kind == Type::Array && type.target->isInteger()
                && sizeOf(*type.target) == 1;
        }

        static Type typeAt(Type type, Path const& path)
        {
            for(auto const index : path)
                type = typeOfPart(type, index);
            return type;
        }

        Initialiser& partAt(Initialiser& whole, Type type, Path const& path)
        {
            auto* part = &whole;
            for(auto const index : path)
            {
                bool const isNew = index >= part->parts.size();
                m_elements += isNew ? index + 1 - part->parts.size() : 0;
                if(m_elements > mostInitialisedElements)
                    refuse({"the initialisers have more than ", mostInitialisedElements, " elements"});
                if(isNew || (type.kind == Type::Struct && type.record->isUnion))
                    part->parts.resize(index + 1);
                part->value.clear();
                part = &part->parts[index];
                type = typeOfPart(type, index);
            }
            return *part;
        }

        static void advance(Type const& whole, Path& path)
        {
            for(;; path.pop_back())
            {
                Type const parent = typeAt(whole, {path.begin(), path.end() - 1});
                path.back()
                    = parent.kind == Type::Struct && parent.record->isUnion ? countParts(parent) : path.back() + 1;
                if(path.size() == 1 || path.back() < countParts(parent))
                    return;
            }
        }

        Path designators(Type const& whole)
        {
            Path path;
            while(!accept("="))
            {
                Type const type = typeAt(whole, path);
                if(type.kind == Type::Array)
                {
                    expect("[");
                    path.push_back(static_cast<std::size_t>(constant()));
                    expect("]");
                    continue;
                }
                expect(".");
                auto const name = takeWord();
                auto const steps = type.kind == Type::Struct ? pathTo(*type.record, name) : Path{};
                if(steps.empty())
                    refuse({"'", nameOf(type), "' has no member '", name, "'"});
                path.insert(path.end(), steps.begin(), steps.end());
            }
            return path;
        }

        void readString(Initialiser& array, Type const& type)
        {
            std::string characters;
            while(peek().kind == Token::String)
                characters += charactersOf(take().text);
            if(type.length != characters.size() || characters.empty())
                characters += '\0';
            for(std::size_t index = 0; index != characters.size(); ++index)
                partAt(array, type, {index}).value
                    = integerConstant(characters[index], typeOfPart(type, index).scalar).code;
        }

        void read(Initialiser& whole, Type const& type)
        {
            Nesting const nesting{m_depth};
            whole = {};
            if(beginsStringFor(type))
                return readString(whole, type);
            expect("{");
            for(Path path{0}; !accept("}"); advance(type, path))
            {
                if(isAmong(peek().text, ". ["))
                    path = designators(type);
                if(beginsStringFor(type))
                    readString(whole, type);
                else
                    readPart(whole, type, path);
                if(peek().text != "}")
                    expect(",");
            }
        }

        //! Without braces, a value goes to the first part that can take it.
        void readPart(Initialiser& whole, Type const& type, Path& path)
        {
            Type part = typeAt(type, path);
            auto const descend = [&]
            {
                path.push_back(0);
                part = typeOfPart(part, 0);
            };
            while(peek().kind == Token::String && hasParts(part) && !beginsStringFor(part))
                descend();
            if(peek().text == "{" || beginsStringFor(part))
                return read(partAt(whole, type, path), part);
            Expression const value = valueOf(assignment());
            while(hasParts(part) && !areAlike(part, value.type))
                descend();
            partAt(whole, type, path) = {m_operators.convert(value, part).code, {}};
        }

        std::size_t m_elements = 0;
    };
}
