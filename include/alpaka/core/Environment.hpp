// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <string>

namespace alpaka::detail
{
    //! `fallback` if the variable is unset or empty.
    inline std::string textFromEnvironment(char const* name, std::string const& fallback = {})
    {
        char const* const text = std::getenv(name);
        return text != nullptr && *text != '\0' ? text : fallback;
    }

    //! The whole number in the environment variable `name`; `fallback` if it is unset or empty.
    [[gnu::noinline]] inline std::size_t numberFromEnvironment(
        char const* name,
        std::size_t fallback,
        std::size_t least,
        std::size_t most)
    {
        char const* const text = std::getenv(name);
        if(text == nullptr || *text == '\0')
            return fallback;
        char* end = nullptr;
        std::size_t const number = std::strtoull(text, &end, 10);
        bool const isWhole = end != text && end[std::strspn(end, " \t\r\n")] == '\0';
        if(!isWhole || number < least || number > most)
            fail({"alpaka: ", name, " is \"", text, "\"; set it to a whole number from ", least, " to ", most});
        return number;
    }
}
