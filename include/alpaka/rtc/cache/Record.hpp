// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The one format of our files: a line with the format's version and a checksum, then fields as "length:bytes\n".

#include <alpaka/core/Error.hpp>
#include <alpaka/rtc/Binary.hpp>

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace alpaka::detail::jit
{
    //! Users keep their tuning results, so whoever raises this version must go on reading the earlier ones.
    inline constexpr int formatVersion = 1;

    //! 64-bit FNV-1a, in hexadecimal; std::hash may differ between builds. It guards against accidents alone: the
    //! cache is private to its user.
    inline std::string digestOf(std::string_view bytes)
    {
        std::uint64_t hash = 0xcbf29ce484222325;
        for(auto const byte : bytes)
            hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
        std::string digits(16, '0');
        for(auto digit = digits.rbegin(); digit != digits.rend(); ++digit)
        {
            *digit = "0123456789abcdef"[hash % 16];
            hash /= 16;
        }
        return digits;
    }

    //! Joins fields into one text. Different lists give different texts.
    inline std::string packed(Words const& fields)
    {
        std::string text;
        for(auto const& field : fields)
            text.append(std::to_string(field.size())).append(":").append(field).append("\n");
        return text;
    }

    inline std::string headOf(std::string_view body)
    {
        return join({"alpaka-rtc ", +formatVersion, " ", digestOf(body), "\n"});
    }

    inline std::string encode(Words const& fields)
    {
        auto const body = packed(fields);
        return headOf(body) + body;
    }

    //! Returns the fields of a file, or nothing if it is damaged or of a later version.
    inline std::optional<Words> decode(std::string_view file)
    {
        auto body = file.substr(file.find('\n') + 1);
        if(!file.starts_with(headOf(body)))
            return std::nullopt;
        Words fields;
        while(!body.empty())
        {
            std::size_t length = 0;
            auto const* const colon = std::from_chars(body.data(), body.data() + body.size(), length).ptr;
            body.remove_prefix(static_cast<std::size_t>(colon - body.data()));
            if(body.size() < 2 || length > body.size() - 2)
                return std::nullopt;
            fields.emplace_back(body.substr(1, length));
            body.remove_prefix(length + 2);
        }
        return fields;
    }
}
