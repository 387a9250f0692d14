// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The variables that a binary has for a user's text.

#include <alpaka/core/Error.hpp>
#include <alpaka/rtc/Elf.hpp>

#include <cxxabi.h>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka::detail::jit
{
    struct Variable
    {
        std::string symbol;
        std::uint64_t offset; //!< In a shared library, from where that is loaded.
        bool isExported; //!< The code reaches it in a way that can be redirected.
    };

    //! For some of a binary's variables, by symbol, the address that its code is to use instead.
    using Bindings = std::map<std::string, std::uint64_t, std::less<>>;

    //! Demangles a symbol. Any other name is returned as it is.
    inline std::string demangled(std::string const& symbol)
    {
        std::unique_ptr<char, void (*)(void*)> const name{
            symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr,
            &std::free};
        return name ? name.get() : symbol;
    }

    //! What is the same about a symbol in every compilation. NVRTC puts a number of its own into the names with
    //! internal linkage, and LLVM numbers the pieces of a variable that it has split.
    inline std::string stableName(std::string symbol)
    {
        for(std::string_view const prefix : {"_INTERNAL_", "_GLOBAL__N_"})
            for(auto place = symbol.find(prefix); place != symbol.npos; place = symbol.find(prefix, place + 1))
            {
                // The name's length has two digits, and precedes it.
                std::size_t length = 0;
                if(place >= 2 && std::from_chars(&symbol[place - 2], &symbol[place], length).ptr == &symbol[place])
                    symbol.replace(place - 2, length + 2, "?");
            }
        return symbol.substr(0, symbol.find('.'));
    }

    //! Whether the user's text defines this variable, rather than the compiler or a library that is compiled along with
    //! it.
    inline bool isUsersVariable(std::string_view symbol)
    {
        auto const startsWithAny = [&](std::initializer_list<std::string_view> prefixes)
        { return std::ranges::any_of(prefixes, [&](auto prefix) { return symbol.starts_with(prefix); }); };
        if(!symbol.starts_with("_Z"))
            return !startsWithAny(
                {"$", ".", "__const", "__cudart", "__unnamed", "__nv", "__hip", "__oc", "DW.", "alpakaSignature"});
        symbol.remove_prefix(
            symbol.starts_with("_ZGV") ? 4 : 2); // the flag that a static variable has been initialised
        symbol.remove_prefix(std::min(symbol.find_first_not_of("ZNK"), symbol.size()));
        return !startsWithAny({"T", "St", "6alpaka", "9__gnu_cxx"});
    }

    inline std::vector<Variable> variablesOf(std::string_view image)
    {
        Elf const elf{image};
        std::set<std::string_view> exported;
        for(auto const& symbol : elf.symbols(SHT_DYNSYM))
            if(ELF64_ST_VISIBILITY(symbol.entry.st_other) == STV_DEFAULT)
                exported.insert(symbol.name);

        std::vector<Variable> variables;
        for(auto const& symbol : elf.symbols())
        {
            if(ELF64_ST_TYPE(symbol.entry.st_info) != STT_OBJECT || !elf.isWritable(symbol)
               || !isUsersVariable(symbol.name))
                continue;
            bool const isExported = !elf.isSharedLibrary() || exported.contains(symbol.name);
            if(isExported || symbol.name.starts_with("_Z")) // the others are the start-up code's
                variables.push_back({std::string{symbol.name}, symbol.entry.st_value, isExported});
        }
        return variables;
    }

    [[noreturn]] inline void refuseToShare(std::string_view symbol, char const* reason)
    {
        fail(
            {"alpaka::rtc: the instances of a template cannot share the variable ",
             demangled(std::string{symbol}),
             " with the program's other kernels: ",
             reason});
    }

    //! Code of one binary cannot run in a kernel of another.
    [[noreturn]] inline void refuseAddressOfCode(std::string_view symbol)
    {
        refuseToShare(symbol, "it holds the address of a function; declare it `__constant__` and `const`");
    }
}
