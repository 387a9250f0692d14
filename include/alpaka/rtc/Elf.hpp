// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <elf.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka::detail::jit
{
    //! Reads a 64-bit ELF file, which is what the compilers of all back ends make. Its answers refer to the image.
    class Elf
    {
    public:
        struct Symbol
        {
            std::string_view name;
            std::string_view bytes; //!< Empty unless it is a variable whose value is in the file.
            Elf64_Sym entry;
            std::size_t position; //!< The offset of `entry` in the file.
        };

        struct Relocation
        {
            std::string_view symbol; //!< Empty if the addend is an address within the file.
            Elf64_Rela entry;
            std::size_t position;
        };

        explicit Elf(std::string_view image) : m_image(image), m_header(read<Elf64_Ehdr>(0))
        {
            require(image.starts_with(ELFMAG) && m_header.e_ident[EI_CLASS] == ELFCLASS64);
        }

        template<typename T>
        static void write(std::string& image, std::size_t position, T const& value)
        {
            require(position <= image.size() && sizeof(T) <= image.size() - position);
            std::memcpy(image.data() + position, &value, sizeof(T));
        }

        [[nodiscard]] bool isSharedLibrary() const
        {
            return m_header.e_type == ET_DYN;
        }

        //! Returns the symbols of a table. SHT_DYNSYM gives those that a loader sees.
        [[nodiscard]] std::vector<Symbol> symbols(unsigned type = SHT_SYMTAB) const
        {
            std::vector<Symbol> all;
            for(std::size_t index = 0; index != m_header.e_shnum; ++index)
                if(auto const table = section(index); table.sh_type == type)
                    for(std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Sym))
                        all.push_back(symbol(table, offset));
            return all;
        }

        //! Returns the relocations that the loader of a shared library applies.
        [[nodiscard]] std::vector<Relocation> relocations() const
        {
            std::vector<Relocation> all;
            for(std::size_t index = 0; index != m_header.e_shnum; ++index)
                if(auto const table = section(index); table.sh_type == SHT_RELA && (table.sh_flags & SHF_ALLOC) != 0)
                    for(std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Elf64_Rela))
                    {
                        auto const entry = read<Elf64_Rela>(table.sh_offset + offset);
                        auto const target
                            = symbol(section(table.sh_link), ELF64_R_SYM(entry.r_info) * sizeof(Elf64_Sym));
                        all.push_back({target.name, entry, table.sh_offset + offset});
                    }
            return all;
        }

        //! Whether the symbol lies in global memory that a program may write.
        [[nodiscard]] bool isWritable(Symbol const& symbol) const
        {
            if(symbol.entry.st_shndx >= m_header.e_shnum)
                return false;
            auto const home = section(symbol.entry.st_shndx);
            auto const name = stringAt(section(m_header.e_shstrndx), home.sh_name);
            if(m_header.e_machine == EM_CUDA)
                return name.starts_with(".nv.global");
            return (home.sh_flags & SHF_WRITE) != 0 && !name.starts_with(".data.rel.ro");
        }

        //! The section of a shared library whose bytes are loaded at `address`; all zero if there is none.
        [[nodiscard]] Elf64_Shdr sectionAt(std::uint64_t address) const
        {
            for(std::size_t index = 0; index != m_header.e_shnum; ++index)
                if(auto const candidate = section(index); candidate.sh_type == SHT_PROGBITS
                                                          && (candidate.sh_flags & SHF_ALLOC) != 0
                                                          && address - candidate.sh_addr < candidate.sh_size)
                    return candidate;
            return {};
        }

    private:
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

        [[nodiscard]] std::string_view stringAt(Elf64_Shdr const& table, std::size_t offset) const
        {
            auto const rest = slice(table.sh_offset + offset, table.sh_size - offset);
            return rest.substr(0, rest.find('\0'));
        }

        [[nodiscard]] Symbol symbol(Elf64_Shdr const& table, std::size_t offset) const
        {
            auto const entry = read<Elf64_Sym>(table.sh_offset + offset);
            Symbol symbol{stringAt(section(table.sh_link), entry.st_name), {}, entry, table.sh_offset + offset};
            if(ELF64_ST_TYPE(entry.st_info) == STT_OBJECT && entry.st_shndx < m_header.e_shnum)
                if(auto const home = section(entry.st_shndx); home.sh_type == SHT_PROGBITS)
                    symbol.bytes = slice(home.sh_offset + entry.st_value - home.sh_addr, entry.st_size);
            return symbol;
        }

        std::string_view m_image;
        Elf64_Ehdr m_header;
    };
}
