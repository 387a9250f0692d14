// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/opencl/Types.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace alpaka::detail::opencl
{
    //! Gives `record` its members and its size. The C++ that it returns checks that the compiler agrees.
    inline std::string define(Record& record, std::vector<Member> members, std::size_t alignment, bool isPacked)
    {
        if(record.size != 0 || members.empty())
            refuse({"'", record.name, members.empty() ? "' has no members" : "' is defined twice"});
        auto const roundUp = [](std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; };
        std::size_t size = 0;
        std::string body;
        for(auto const& member : members)
        {
            bool const isTight = isPacked || member.isPacked;
            auto const unit = isTight ? member.type.askedAlignment : alignmentOf(member.type);
            size = std::max(size, (record.isUnion ? 0 : roundUp(size, unit)) + sizeOf(member.type));
            alignment = std::max(alignment, unit);
            body += concat(
                {codeOf(writable(member.type)),
                 " ",
                 member.code,
                 isTight && alignmentOf(member.type) != 1 ? " __attribute__((packed))" : "",
                 member.type.askedAlignment == 1 ? ""
                                                 : concat({" __attribute__((aligned(", std::to_string(unit), ")))"}),
                 "; "});

            auto const* inner = &member.type;
            while(inner->kind == Type::Array)
                inner = inner->target.get();
            int depth = member.type.depth + (inner->kind == Type::Struct ? inner->record->depth : 0);
            Nesting const deeper{depth};
            record.depth = std::max(record.depth, depth);
        }
        if(size > largestObject)
            refuse({"'", record.name, "' has more than ", largestObject, " bytes"});
        record.members = std::move(members);
        record.alignment = alignment;
        record.size = roundUp(size, alignment);
        return concat(
            {record.isUnion ? "union" : "struct",
             " alignas(",
             std::to_string(alignment),
             ") ",
             record.code,
             " { ",
             body,
             "};\nstatic_assert(sizeof(",
             record.code,
             ") == ",
             std::to_string(record.size),
             ");\n"});
    }
}
