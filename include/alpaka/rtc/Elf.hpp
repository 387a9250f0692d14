// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <elf.h>

#include <cstddef>
#include <cstring>
#include <string_view>
#include <vector>

namespace alpaka::detail::jit
{
    //! Reads the symbols of a 64-bit ELF file, which is what the compilers of all back ends make.
    class Elf
    {
    public:
        struct Symbol
        {
            std::string_view name;
            std::string_view bytes; //!< Empty unless it is a variable whose value is in the file.
            unsigned char flags; //!< st_other
        };

        static std::vector<Symbol> symbolsOf(std::string_view image)
        {
            Elf const elf{image};
            std::vector<Symbol> symbols;
            for(std::size_t index = 0; index != elf.m_header.e_shnum; ++index)
                if(auto const table = elf.section(index); table.sh_type == SHT_SYMTAB)
                    for(std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Sym))
                        symbols.push_back(elf.symbol(table, offset));
            return symbols;
        }

    private:
        explicit Elf(std::string_view image) : m_image(image), m_header(read<Elf64_Ehdr>(0))
        {
            require(image.starts_with(ELFMAG) && m_header.e_ident[EI_CLASS] == ELFCLASS64);
        }

        static void require(bool holds)
        {
            if(!holds)
                fail({"alpaka::rtc: the compiler made no 64-bit ELF file; drop the options that change its output"});
        }

        [[nodiscard]] std::string_view slice(std::size_t offset, std::size_t size) const
        {
            require(offset <= m_image.size() && size <= m_image.size() - offset);
            return m_image.substr(offset, size);
        }

        template<typename T>
        [[nodiscard]] T read(std::size_t offset) const
        {
            T value;
            auto const bytes = slice(offset, sizeof(T));
            std::memcpy(&value, bytes.data(), bytes.size());
            return value;
        }

        [[nodiscard]] Elf64_Shdr section(std::size_t index) const
        {
            return read<Elf64_Shdr>(m_header.e_shoff + index * m_header.e_shentsize);
        }

        [[nodiscard]] Symbol symbol(Elf64_Shdr const& table, std::size_t offset) const
        {
            auto const entry = read<Elf64_Sym>(table.sh_offset + offset);
            auto const names = section(table.sh_link);
            auto const name = slice(names.sh_offset + entry.st_name, names.sh_size - entry.st_name);
            Symbol symbol{name.substr(0, name.find('\0')), {}, entry.st_other};
            if(ELF64_ST_TYPE(entry.st_info) == STT_OBJECT && entry.st_shndx < m_header.e_shnum)
                if(auto const home = section(entry.st_shndx); home.sh_type == SHT_PROGBITS)
                    symbol.bytes = slice(home.sh_offset + entry.st_value - home.sh_addr, entry.st_size);
            return symbol;
        }

        std::string_view m_image;
        Elf64_Ehdr m_header;
    };
}
