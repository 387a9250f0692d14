// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/opencl/Call.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace alpaka::detail::opencl
{
    //! One conversion of a format, such as `%+.1v4hlf`.
    struct Conversion
    {
        std::string plain; //!< For one component, as CUDA's printf knows it.
        std::string_view cast; //!< Stands in for `h` and `hh`, since CUDA lacks the second.

        //! Parses a conversion and removes it from the front of `format`. The closing quote of `format` ends an
        //! incomplete one.
        explicit Conversion(std::string_view& format)
        {
            auto const take = [&](std::string_view characters, std::size_t from = 0)
            {
                auto const taken
                    = format.substr(0, std::min(format.find_first_not_of(characters, from), format.size() - 1));
                format.remove_prefix(taken.size());
                return taken;
            };
            plain = take("-+ #.0123456789", 1);
            take("v0123456789");
            auto const size = take("hl");
            auto const letter = format.substr(0, 1);
            if(!isAmong(letter, "d i o u x X a A e E f F g G c s p %"))
                refuse({"printf has no conversion '", letter, "'"});
            format.remove_prefix(1);
            bool const isSigned = isAmong(letter, "d i");
            if(isSigned || isAmong(letter, "o u x X"))
            {
                plain += size == "l" || size == "ll" ? "ll" : "";
                cast = size == "hh" ? (isSigned ? "i8" : "u8") : size == "h" ? (isSigned ? "i16" : "u16") : "";
            }
            plain += letter;
        }
    };

    //! A vector gets a conversion for each component, with commas between them.
    inline std::optional<Expression> callPrintf(Call const& call)
    {
        if(call.name != "printf")
            return std::nullopt;
        call.require(!call.arguments.empty());
        std::string_view rest = call.arguments[0].code;
        call.require(
            removePrefix(rest, "(") && removeSuffix(rest, ")") && rest.starts_with('"') && rest.ends_with('"'));
        Expressions values;
        while(values.size() + 1 != call.arguments.size())
            values.push_back(call.argumentAs(values.size() + 1, call.arguments[values.size() + 1].type));

        std::string format;
        std::string components;
        std::size_t used = 0;
        for(auto start = rest.find('%'); start != rest.npos; start = rest.find('%'))
        {
            format += rest.substr(0, start);
            rest.remove_prefix(start);
            Conversion const conversion{rest};
            format += conversion.plain;
            if(conversion.plain.ends_with('%'))
                continue;
            if(used == values.size()
               || (values[used].type.kind != Type::Number && values[used].type.kind != Type::Pointer))
                refuse({"printf has no number or pointer for its conversion ", used + 1});
            auto const value = Helpers::parameter(used, values[used].type);
            for(int lane = 0; lane != value.type.lanes; ++lane)
            {
                format += lane == 0 ? "" : "," + conversion.plain;
                components += concat(
                    {", ", value.type.hasHalves() ? "fromHalf" : conversion.cast, "(", laneOf(value, lane), ")"});
            }
            ++used;
        }
        return call.operators.call(
            "print",
            numberType(Scalar::Int),
            values,
            concat({"return printf(", format, rest, components, ") < 0 ? -1 : 0;"}));
    }
}
