// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <string>
#include <type_traits>
#include <typeinfo>

namespace alpaka::detail
{
    [[gnu::noinline]] inline std::string demangle(std::type_info const& type)
    {
        char* const text = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
        std::string name = text != nullptr ? text : type.name();
        std::free(text);
        return name;
    }
}

namespace alpaka::core
{
    //! The readable name of `T`, such as "unsigned int".
    template<typename T>
    inline std::string const demangled = detail::demangle(typeid(T));
}
