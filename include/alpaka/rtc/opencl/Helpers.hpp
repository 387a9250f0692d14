// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Writes the functions that a translation calls. Each is made for the types at hand and only when it is used, so the
//! compiler behind us has next to no templates to instantiate and no library to parse.

#include <alpaka/rtc/opencl/Expression.hpp>

#include <string>
#include <unordered_map>

namespace alpaka::detail::opencl
{
    class Helpers
    {
    public:
        //! The types and functions so far, each ahead of its uses.
        std::string definitions;

        //! The parameters of a helper are a, b, c and so on.
        static Expression parameter(std::size_t index, Type const& type)
        {
            return {index < 8 ? std::string(1, static_cast<char>('a' + index)) : "p" + std::to_string(index), type};
        }

        //! Calls a function with the given statements. An argument that is an lvalue is passed by reference.
        Expression call(
            std::string_view purpose,
            Type const& result,
            Expressions const& arguments,
            std::string_view body,
            bool isConstexpr = false)
        {
            std::string parameters;
            std::string values;
            for(std::size_t index = 0; auto const& argument : arguments)
            {
                appendItem(
                    parameters,
                    concat({codeOf(argument.type), argument.isLvalue ? "& " : " ", parameter(index++, {}).code}));
                appendItem(values, argument.code);
            }
            auto const head = concat({isConstexpr ? "CL_CONSTEXPR " : "CL_INLINE ", codeOf(result), " "});
            auto const tail = concat({"(", parameters, ") { ", body, " }\n"});
            auto const [entry, isNew]
                = m_names.try_emplace(head + tail, concat({purpose, "_", std::to_string(m_names.size())}));
            if(isNew)
                definitions += concat({head, entry->second, tail});
            return {concat({entry->second, "(", values, ")"}), result};
        }

        //! Applies a formula for scalars to each component. Scalar arguments go to all components, and pointers to
        //! vectors point to each in turn. The formula sees halves as floats, the result's type as R, that of `a` as T,
        //! and the unsigned type of T's size as U. A `$` in it is the suffix of C's functions for T.
        Expression eachLane(
            std::string_view purpose,
            Type const& result,
            Expressions const& arguments,
            std::string_view formula,
            bool isConstexpr = false)
        {
            auto const first = widened(arguments[0].type.scalar);
            auto const scalarResult = numberType(widened(result.scalar));
            auto const body = concat(
                {"using T = ",
                 factsOf(first).code,
                 "; using U = ",
                 factsOf(unsignedLike(first)).code,
                 "; using R = ",
                 codeOf(scalarResult),
                 "; ",
                 replaced(
                     formula.ends_with(';') ? formula : concat({"return static_cast<R>(", formula, ");"}),
                     '$',
                     first == Scalar::Float ? "f" : "")});
            auto const lanes = fromLanes(
                result,
                [&](int lane)
                {
                    Expressions scalars;
                    for(auto const& argument : arguments)
                        scalars.push_back(widenedLane(parameter(scalars.size(), argument.type), lane));
                    auto const code = call(purpose, scalarResult, scalars, body, isConstexpr).code;
                    return result.hasHalves() ? concat({"toHalf(", code, ")"}) : code;
                });
            bool const hasHalves
                = result.hasHalves()
               || std::ranges::any_of(arguments, [](auto const& argument) { return argument.type.hasHalves(); });
            if(!result.isVector() && !hasHalves)
                return call(purpose, result, arguments, body, isConstexpr);
            return call(purpose, result, arguments, concat({"return ", lanes, ";"}), isConstexpr && !hasHalves);
        }

    private:
        static Scalar widened(Scalar scalar)
        {
            return scalar == Scalar::Half ? Scalar::Float : scalar;
        }

        static Expression widenedLane(Expression const& argument, int lane)
        {
            auto const& type = argument.type;
            if(type.kind != Type::Pointer)
                return {
                    concat({type.hasHalves() ? "fromHalf(" : "(", laneOf(argument, lane), ")"}),
                    numberType(widened(type.scalar))};
            auto const address = "&" + laneOf({concat({"(*", argument.code, ")"}), *type.target}, lane);
            return {
                type.target->hasHalves() ? concat({"HalfSlot{", address, "}.get()"}) : address,
                pointerTo(numberType(widened(type.target->scalar)))};
        }

        std::unordered_map<std::string, std::string> m_names;
    };
}
