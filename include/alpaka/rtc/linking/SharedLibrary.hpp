// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Binds the variables of a shared library, which is what a CPU's compiler and hipRTC make. Its code reads the address
//! of each exported variable from a word that the loader fills in.

#include <alpaka/rtc/Elf.hpp>
#include <alpaka/rtc/linking/Variables.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka::detail::jit
{
    struct Patch
    {
        Elf::Relocation relocation; //!< It locates the word.
        std::uint64_t address; //!< The value that the word must get.
    };

    inline void requireNoAddressOfCode(Elf const& elf, Bindings const& bindings)
    {
        auto const symbols = elf.symbols(SHT_DYNSYM);
        auto const leadsToCode = [&](Elf::Relocation const& relocation)
        {
            auto address = static_cast<std::uint64_t>(relocation.entry.r_addend);
            address += symbols.at(ELF64_R_SYM(relocation.entry.r_info)).entry.st_value;
            return relocation.symbol.starts_with("_ZTV") || (elf.sectionAt(address).sh_flags & SHF_EXECINSTR) != 0;
        };
        for(auto const& relocation : elf.relocations())
            if(leadsToCode(relocation))
                for(auto const& [name, bytes, entry, position] : symbols)
                    if(relocation.entry.r_offset - entry.st_value < entry.st_size && bindings.contains(name))
                        refuseAddressOfCode(name);
    }

    inline std::vector<Patch> patchesFor(std::string_view image, Bindings const& bindings)
    {
        std::vector<Patch> patches;
        if(bindings.empty())
            return patches;
        Elf const elf{image};
        requireNoAddressOfCode(elf, bindings);
        for(auto const& relocation : elf.relocations())
            if(auto const binding = bindings.find(relocation.symbol); binding != bindings.end())
                patches.push_back(
                    {relocation, binding->second + static_cast<std::uint64_t>(relocation.entry.r_addend)});
        return patches;
    }

    //! For a library that cannot be changed once it is loaded. The words get their values in the file, and what the
    //! loader would have put there goes to the variable `sink`.
    inline std::string boundInFile(std::string const& image, Bindings const& bindings, std::string_view sink)
    {
        Elf const elf{image};
        auto const symbols = elf.symbols();
        auto const unused = std::ranges::find(symbols, sink, &Elf::Symbol::name);
        if(unused == symbols.end())
            fail({"alpaka::rtc: ", sink, " is not in the binary; do not strip it"});
        auto bound = image;
        for(auto [relocation, address] : patchesFor(image, bindings))
        {
            auto const section = elf.sectionAt(relocation.entry.r_offset);
            Elf::write(bound, section.sh_offset + relocation.entry.r_offset - section.sh_addr, address);
            relocation.entry.r_offset = unused->entry.st_value;
            Elf::write(bound, relocation.position, relocation.entry);
        }
        return bound;
    }

    //! Makes all that a library defines local, but for its `entry`. A program's symbols then cannot take the place of
    //! their namesakes, and nothing keeps the library loaded.
    inline void hideSymbols(std::string& image, std::string_view entry)
    {
        for(auto symbol : Elf{image}.symbols(SHT_DYNSYM))
            if(symbol.entry.st_shndx != SHN_UNDEF && symbol.name != entry)
            {
                // The binding becomes STB_LOCAL, which is 0.
                symbol.entry.st_info = ELF64_ST_TYPE(symbol.entry.st_info);
                Elf::write(image, symbol.position, symbol.entry);
            }
    }
}
