// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The parts of a value: members, components, swizzles and elements.

#include <alpaka/rtc/opencl/Helpers.hpp>

#include <string>
#include <vector>

namespace alpaka::detail::opencl
{
    //! The indices of the members that lead to `name`, through anonymous ones; none if there is no such member.
    inline std::vector<std::size_t> pathTo(Record const& record, std::string_view name)
    {
        for(std::size_t index = 0; index != record.members.size(); ++index)
        {
            auto const& member = record.members[index];
            auto path = member.name.empty() ? pathTo(*member.type.record, name) : std::vector<std::size_t>{};
            if(member.name == name || !path.empty())
            {
                path.insert(path.begin(), index);
                return path;
            }
        }
        return {};
    }

    inline Expression partOf(Expression const& whole, std::string code, Type const& type)
    {
        Type const part = qualified(type, whole.type.qualifiers);
        if(whole.isLvalue && whole.type.qualifiers.isVolatile && (canBeVolatile(part) || part.kind == Type::Array))
            code = concat({"const_cast<", codeOf(part), "&>(", code, ")"});
        return {std::move(code), part, whole.isLvalue};
    }

    inline std::vector<int> lanesNamed(std::string_view name, Type const& vector)
    {
        std::vector<int> lanes;
        if(int const half = vector.storedLanes() / 2; isAmong(name, "lo hi even odd"))
        {
            for(int lane = 0; lane != half; ++lane)
                lanes.push_back(name == "lo" ? lane : name == "hi" ? half + lane : 2 * lane + (name == "odd" ? 1 : 0));
            return lanes;
        }
        auto letters = name;
        bool const isNumeric = removePrefix(letters, "s") || removePrefix(letters, "S");
        std::string_view const alphabet = isNumeric ? "0123456789abcdef" : "xyzw";
        for(char const letter : letters)
            if(auto const lane = alphabet.find(isNumeric ? static_cast<char>(letter | 0x20) : letter);
               lane < static_cast<std::size_t>(vector.lanes))
                lanes.push_back(static_cast<int>(lane));
        if(lanes.size() != letters.size() || !isAmong(std::to_string(lanes.size()), "1 2 3 4 8 16"))
            refuse({"'", nameOf(vector), "' has no component '", name, "'"});
        return lanes;
    }

    inline Expression componentsOf(Expression vector, std::vector<int> lanes, Helpers& helpers)
    {
        if(vector.swizzle)
        {
            for(int& lane : lanes)
                lane = vector.swizzle->lanes[static_cast<std::size_t>(std::min(lane, vector.type.lanes - 1))];
            vector = {vector.swizzle->code, vector.swizzle->type, vector.isLvalue};
        }
        Type const type = numberType(vector.type.scalar, static_cast<int>(lanes.size()));
        if(!type.isVector())
            return partOf(vector, laneOf(vector, lanes[0]), type);

        auto const picked = fromLanes(
            type, [&](int lane) { return laneOf({"a", vector.type}, lanes[static_cast<std::size_t>(lane)]); });
        // By reference, so that loads of the other components can merge with these.
        auto result = helpers.call(
            "swizzle",
            type,
            {{vector.code, qualified(vector.type, {.isConst = true}), true}},
            concat({"return ", picked, ";"}),
            true);
        result.type.qualifiers = vector.type.qualifiers;
        result.isLvalue = vector.isLvalue
                       && std::ranges::all_of(lanes, [&](int lane) { return std::ranges::count(lanes, lane) == 1; });
        result.swizzle = Swizzle{vector.code, vector.type, lanes};
        return result;
    }

    inline Expression memberOf(Expression whole, std::string_view name, Helpers& helpers)
    {
        if(whole.type.isVector())
            return componentsOf(whole, lanesNamed(name, whole.type), helpers);
        auto const path
            = whole.type.kind == Type::Struct ? pathTo(*whole.type.record, name) : std::vector<std::size_t>{};
        if(path.empty())
            refuse({"'", nameOf(whole.type), "' has no member '", name, "'"});
        for(auto const index : path)
        {
            auto const& member = whole.type.record->members[index];
            whole = partOf(whole, concat({whole.code, ".", member.code}), member.type);
        }
        return whole;
    }

    inline Expression targetOf(Expression const& pointer)
    {
        if(!pointer.type.target || pointer.type.target->kind == Type::Void)
            refuse({"'", nameOf(pointer.type), "' does not point to a value"});
        return {concat({"(*", pointer.code, ")"}), *pointer.type.target, true};
    }

    inline Expression elementOf(Expression const& whole, Expression const& index)
    {
        if(!index.type.isInteger() && !(whole.type.isInteger() && index.type.target))
            refuse({"an index must be an integer, not '", nameOf(index.type), "'"});
        if(!whole.type.isVector())
            return {concat({whole.code, "[", index.code, "]"}), targetOf(index.type.target ? index : whole).type, true};
        auto element = partOf(whole, concat({whole.code, ".s[", index.code, "]"}), numberType(whole.type.scalar));
        element.isLvalue = element.isLvalue && !whole.swizzle;
        return element;
    }
}
