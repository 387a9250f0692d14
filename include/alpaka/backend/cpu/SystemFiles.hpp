// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reading the small files of /proc and /sys.

#include <cstdio>
#include <string>
#include <string_view>

namespace alpaka::detail::cpu
{
    //! Empty if the file cannot be read.
    [[gnu::noinline]] inline std::string contentsOf(std::string const& path)
    {
        std::string text;
        if(std::FILE* const file = std::fopen(path.c_str(), "re"))
        {
            for(char piece[1024]; std::fgets(piece, sizeof(piece), file) != nullptr;)
                text += piece;
            std::fclose(file);
        }
        return text;
    }

    //! The value after `key` in a file of "key : value" lines; empty if there is none.
    [[gnu::noinline]] inline std::string systemFact(char const* path, std::string_view key)
    {
        std::FILE* const file = std::fopen(path, "r"); // <fstream> is slow to compile
        if(file == nullptr)
            return {};
        char text[256] = {};
        bool isFound = false;
        while(!isFound && std::fgets(text, sizeof(text), file) != nullptr)
            isFound = std::string_view{text}.starts_with(key);
        std::fclose(file);
        std::string_view const line = text;
        auto const value = line.find_first_not_of(" \t:\n", key.size());
        if(!isFound || value == std::string_view::npos)
            return {};
        return std::string{line.substr(value, line.find_last_not_of(" \t\n") + 1 - value)};
    }
}
