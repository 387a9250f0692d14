// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/source/Rewriter.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace test
{
    //! What must hold for any bytes at all. Returns the law that `text` breaks; empty if there is none.
    inline std::string lawBrokenBy(std::string_view text, bool isRelocatable)
    {
        using namespace alpaka::detail::source;
        auto const rewritten = Rewriter::rewrite(text, {.isRelocatable = isRelocatable});
        if(std::ranges::count(text, '\n') != std::ranges::count(rewritten, '\n'))
            return "the number of lines stays";

        auto const isSpecial = [](Token const& token) { return token.text.starts_with("__"); };
        if(std::ranges::none_of(Lexer::tokensOf(text), isSpecial) && rewritten != text)
            return "plain C++ stays as it is";
        return {};
    }
}
