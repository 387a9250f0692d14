// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace alpaka::detail::jit
{
    //! Removes a byte-order mark, and turns each lone carriage return into a line feed. NVRTC accepts neither.
    inline std::string plainText(std::string_view text)
    {
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        std::string plain{text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0)};
        for(auto place = plain.find('\r'); place != plain.npos; place = plain.find('\r', place + 1))
            if(plain[place + 1] != '\n')
                plain[place] = '\n';
        return plain;
    }
}
