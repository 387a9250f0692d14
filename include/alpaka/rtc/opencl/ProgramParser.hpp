// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reads functions and kernels: the parser's top layer.

#include <alpaka/rtc/opencl/Options.hpp>
#include <alpaka/rtc/opencl/StatementParser.hpp>
#include <alpaka/rtc/opencl/Support.hpp>
#include <alpaka/rtc/opencl/Translation.hpp>

#include <string>
#include <unordered_map>
#include <utility>

namespace alpaka::detail::opencl
{
    class ProgramParser final : StatementParser
    {
    public:
        static Translation run(Tokens tokens, Options const& options, Sources& sources)
        {
            ProgramParser self{std::move(tokens), sources};

            self.m_unsuffixed = options.hasSingleConstants ? Scalar::Float : Scalar::Double;
            while(!self.atEnd())
                if(!self.accept(";") && !self.acceptContraction())
                {
                    self.markLine();
                    self.declaration();
                }
            for(auto const& [name, symbol] : self.m_scopes.innermost())
                if(!symbol.isDefined && symbol.firstCall.line != 0)
                {
                    sources.current = symbol.firstCall;
                    refuse({"'", name, "' is called but never defined"});
                }

            auto const code = concat(
                {self.m_operators.definitions, self.m_code, "\n}\nusing namespace alpaka_opencl;\n", self.m_entries});
            auto cuda = concat({"#line 1 \"<built-in>\"\nnamespace alpaka_opencl {", supportFor(code), code});
            return {std::move(cuda), std::move(self.m_kernels)};
        }

    private:
        using StatementParser::StatementParser;

        bool function(Specifiers const& given, Declarator const& declared) override
        {
            if(declared.type.kind == Type::Array || (given.isKernel && declared.type.kind != Type::Void))
                refuse({"'", declared.name, "' cannot return '", nameOf(declared.type), "'"});
            bool const hasBody = !m_temporaries && accept("{");
            declare(declared, hasBody);
            auto& attributes = m_attributes[declared.name];
            if(given.attributes.requiredBlock[0] != 0 || !given.attributes.launchBounds.empty())
                attributes = given.attributes;

            m_scopes.open();
            std::string list;
            for(auto const& parameter : declared.parameters)
            {
                auto const name = parameter.name.empty() ? "" : userName(parameter.name);
                appendItem(list, declarationOf(writable(parameter.type), name));
                if(!name.empty())
                    m_scopes.declare(parameter.name, {Symbol::Value, {name, parameter.type, true}});
            }
            auto const head = concat(
                {given.isKernel ? "CL_INLINE " : "__device__ inline ",
                 codeOf(unqualified(declared.type)),
                 " ",
                 userName(declared.name),
                 "(",
                 list,
                 ")"});
            if(hasBody)
            {
                m_code += head;
                functionBody(declared.type);
            }
            else
                m_operators.definitions += head + ";\n";
            m_scopes.close();
            if(hasBody && given.isKernel)
                writeEntry(declared, attributes);
            return hasBody;
        }

        void declare(Declarator const& declared, bool hasBody)
        {
            Symbol symbol{Symbol::Function, {userName(declared.name), unqualified(declared.type)}, {}, false};
            for(auto const& parameter : declared.parameters)
                symbol.parameters.push_back(parameter.type);
            auto& known = m_scopes.innermost().try_emplace(declared.name, symbol).first->second;
            if(known.kind != Symbol::Function || !areAlike(known.meaning.type, declared.type)
               || !std::ranges::equal(known.parameters, symbol.parameters, areAlike))
                refuse({"'", declared.name, "' was declared differently before"});
            if(hasBody && std::exchange(known.isDefined, true))
                refuse({"'", declared.name, "' is defined twice"});
        }

        //! A kernel's body is a plain function, which other kernels may call. This is what a launch starts.
        void writeEntry(Declarator const& declared, Attributes const& attributes)
        {
            auto const& block = attributes.requiredBlock;
            Kernel kernel{std::string{declared.name}, concat({"opencl_", declared.name}), {}, block};
            std::string parameters;
            std::string arguments;
            for(auto const& parameter : declared.parameters)
            {
                auto const& type = parameter.type;
                auto const kind = type.kind != Type::Pointer                    ? Parameter::Value
                                : type.target->qualifiers.space == Space::Local ? Parameter::Local
                                                                                : Parameter::Pointer;
                auto const name = "p" + std::to_string(kernel.parameters.size());
                kernel.parameters.push_back({kind, std::string{parameter.name}, nameOf(type)});
                appendItem(
                    parameters, concat({kind == Parameter::Local ? "unsigned" : codeOf(writable(type)), " ", name}));
                appendItem(
                    arguments,
                    kind == Parameter::Local
                        ? concat({"(", codeOf(unqualified(type)), ") (dynamicShared() + ", name, ")"})
                        : name);
            }

            auto const bounds
                = block[0] != 0 ? std::to_string(block[0] * block[1] * block[2]) : attributes.launchBounds;
            m_entries += concat(
                {"extern \"C\" __global__ void ",
                 bounds.empty() ? "" : concat({"__launch_bounds__(", bounds, ") "}),
                 kernel.symbol,
                 "(",
                 parameters,
                 ") { "});
            for(std::size_t axis = 0; axis != 3 && block[0] != 0; ++axis)
                m_entries += replaced(
                    replaced("CL_ASSUME(blockDim.@ == #);  ", '@', {&"xyz"[axis], 1}),
                    '#',
                    std::to_string(block[axis]));
            m_entries += concat({userName(declared.name), "(", arguments, "); }\n"});
            m_kernels.push_back(std::move(kernel));
        }

        std::vector<Kernel> m_kernels;
        std::string m_entries;
        std::unordered_map<std::string_view, Attributes> m_attributes; //!< A prototype may carry them.
    };
}
