// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace alpaka::detail::opencl
{
    inline std::string concat(std::initializer_list<std::string_view> parts)
    {
        std::string text;
        for(auto const part : parts)
            text += part;
        return text;
    }

    inline void appendItem(std::string& list, std::string_view item)
    {
        list.append(list.empty() ? "" : ", ").append(item);
    }

    //! Whether `word` is one of `words`, which are parted by single spaces.
    inline bool isAmong(std::string_view word, std::string_view words)
    {
        for(auto at = words.find(word); !word.empty() && at != words.npos; at = words.find(word, at + 1))
            if((at == 0 || words[at - 1] == ' ')
               && (at + word.size() == words.size() || words[at + word.size()] == ' '))
                return true;
        return false;
    }

    inline bool removePrefix(std::string_view& text, std::string_view prefix)
    {
        bool const has = text.starts_with(prefix);
        text.remove_prefix(has ? prefix.size() : 0);
        return has;
    }

    inline bool removeSuffix(std::string_view& text, std::string_view suffix)
    {
        bool const has = text.ends_with(suffix);
        text.remove_suffix(has ? suffix.size() : 0);
        return has;
    }

    inline std::string replaced(std::string_view text, char mark, std::string_view replacement)
    {
        std::string result;
        for(char const& c : text)
            result += c == mark ? replacement : std::string_view{&c, 1};
        return result;
    }

    inline std::string escaped(std::string_view text)
    {
        return replaced(replaced(replaced(text, '\\', "\\\\"), '"', "\\\""), '\n', "\\n");
    }
}
