// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/rtc/Binary.hpp>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace alpaka::detail::jit
{
    //! Cuts strings of options, as clBuildProgram takes them, into the words of a command line. An option lasts until
    //! a space and the next `-name`, so the spaces in "-I/my kernels" and "-DT=unsigned int" need no quotes.
    class OptionSplitter
    {
    public:
        static Words wordsOf(std::span<std::string const> strings)
        {
            Words words;
            for(auto const& string : strings)
            {
                if(!words.empty() && isShortFlag(words.back())) // The value of that flag is a string of its own.
                    words.push_back(string);
                else
                    for(auto rest = trimmed(string); !rest.empty();)
                        takeOption(rest, words);
            }
            return words;
        }

    private:
        static constexpr std::string_view blanks = " \t\r\n";
        static constexpr std::size_t none = std::string_view::npos;

        static bool isShortFlag(std::string_view word)
        {
            return word == "-D" || word == "-U" || word == "-I";
        }

        static bool isPath(std::string_view text)
        {
            std::error_code absent;
            return std::filesystem::exists(text, absent);
        }

        static std::string_view trimmed(std::string_view text)
        {
            text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
            return text.substr(0, text.find_last_not_of(blanks) + 1);
        }

        static std::string_view unquoted(std::string_view text)
        {
            bool const isQuoted
                = text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && endOfGroup(text, 0) == text.size() - 1;
            return isQuoted ? text.substr(1, text.size() - 2) : text;
        }

        //! Returns where the quotes or parentheses that open at `start` close. Returns `start` if none open there, or
        //! if they never close.
        static std::size_t endOfGroup(std::string_view text, std::size_t start)
        {
            char const opener = text[start];
            bool const isApostrophe
                = opener == '\'' && start > 2 && std::isalnum(static_cast<unsigned char>(text[start - 1])) != 0;
            if((opener != '(' && opener != '"' && opener != '\'') || isApostrophe)
                return start;
            int depth = 1;
            for(auto place = start + 1; place < text.size(); ++place)
                if(text[place] == '\\')
                    ++place;
                else if(opener == '(' && text[place] == '(')
                    ++depth;
                else if(text[place] == (opener == '(' ? ')' : opener) && --depth == 0)
                    return place;
            return start;
        }

        //! Returns the position of the first option that begins behind `place`, or the size of the text if there is
        //! none.
        static std::size_t nextOption(std::string_view text, std::size_t place)
        {
            for(; place + 2 < text.size(); place = endOfGroup(text, place) + 1)
                if(blanks.find(text[place]) != none && text[place + 1] == '-'
                   && (text[place + 2] == '-' || std::isalpha(static_cast<unsigned char>(text[place + 2])) != 0))
                    return place + 1;
            return text.size();
        }

        //! How much of the text is a flag that its value follows: "-I", "-isystem", "--include-path=", or nothing.
        static std::size_t lengthOfFlag(std::string_view text)
        {
            if(!text.starts_with('-'))
                return 0;
            if(isShortFlag(text.substr(0, 2)))
                return 2;
            auto const end = std::min(text.find_first_of(" \t\r\n=/.,\""), text.size());
            return text.substr(end).starts_with('=') ? end + 1 : end;
        }

        static void takeOption(std::string_view& rest, Words& words)
        {
            auto const flag = rest.substr(0, lengthOfFlag(rest));
            auto const valueUpTo
                = [&](std::size_t end) { return trimmed(rest.substr(flag.size(), end - flag.size())); };

            // A folder's name may look as if it had options in it.
            auto end = nextOption(rest, flag.size());
            if(flag != "-D" && !valueUpTo(end).empty())
                for(auto later = end; later != rest.size();)
                {
                    later = nextOption(rest, later);
                    if(isPath(valueUpTo(later)))
                        end = later;
                }

            std::string const value{unquoted(valueUpTo(end))};
            bool const isApart = !flag.empty() && !value.empty() && blanks.find(rest[flag.size()]) != none;
            if(isApart && !isShortFlag(flag))
                words.insert(words.end(), {std::string{flag}, value});
            else
                words.push_back(std::string{flag} + value);
            rest.remove_prefix(end);
        }
    };
}
