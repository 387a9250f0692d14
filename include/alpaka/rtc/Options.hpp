// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The options that both languages have: -D, -U and -I.

#include <alpaka/core/Error.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/OptionSplitter.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace alpaka::detail::jit
{
    struct SortedOptions
    {
        Words directives; //!< The lines that -D and -U stand for.
        std::vector<std::filesystem::path> includeFolders;
        Words others;
    };

    inline std::string definitionOf(std::string macro)
    {
        auto const equals = macro.find('=');
        auto const name = std::string_view{macro}.substr(0, macro.find_first_of("=("));
        if(name.find_first_of(" \t") < name.find_last_not_of(" \t"))
            failToCompile(join({"the option -D", macro, " has a space in its name; write -DNAME=VALUE"}));
        return "#define " + (equals == std::string::npos ? macro + " 1" : macro.replace(equals, 1, " "));
    }

    //! A flag's value is the rest of its word, or else the next word.
    inline SortedOptions sortOptions(std::span<std::string const> strings)
    {
        auto const words = OptionSplitter::wordsOf(strings);
        SortedOptions options;
        for(auto word = words.begin(); word != words.end(); ++word)
            if(auto const flag = word->substr(0, 2); flag == "-D" || flag == "-U" || flag == "-I")
            {
                auto value = *word == flag && word + 1 != words.end() ? *++word : word->substr(2);
                value.erase(0, value.find_first_not_of(' '));
                if(value.empty() || value.find_first_of("\r\n") != std::string::npos || value.ends_with('\\'))
                    failToCompile(join({"the option ", flag, " needs a value of one line"}));
                if(flag == "-I")
                    options.includeFolders.emplace_back(value);
                else
                    options.directives.push_back(flag == "-D" ? definitionOf(value) : "#undef " + value);
            }
            else if(!word->empty())
                options.others.push_back(*word);
        return options;
    }
}
