// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/cache/Includes.hpp>

#include <algorithm>
#include <filesystem>
#include <iomanip>
#include <optional>
#include <string>
#include <vector>

namespace alpaka::detail::jit
{
    //! A user's headers, as a GPU's compiler must get them. If `prepare` changes one, all are copied to a temporary
    //! tree of the same shape, so that they still find each other.
    class PreparedHeaders
    {
    public:
        //! A header that the compiler is handed in memory.
        struct Alias
        {
            std::string name;
            std::string text;
        };

        PreparedHeaders(Unit const& unit, auto const& prepare) : m_folders(unit.includeFolders)
        {
            Includes includes{m_folders};
            includes.scan(unit.text);
            auto const changes = [&](Includes::Header const& header)
            {
                auto const text = build::readFile(header.file);
                return prepare(text) != text;
            };
            if(std::ranges::none_of(includes.headers(), changes))
                return;

            auto const& tree = m_tree.emplace();
            for(auto const& header : includes.headers())
            {
                auto const path = header.folder / header.name;
                tree.write(
                    copyOf(path), join({"#line 1 ", std::quoted(path.string()), "\n", prepare(build::readFile(path))}));
                if(header.name.is_absolute())
                    m_aliases.push_back({header.name, "#include \"" + copyOf(path).string() + "\"\n"});
            }
            std::ranges::transform(
                unit.includeFolders, m_folders.begin(), [&](auto const& folder) { return copyOf(folder); });
            m_folders.insert(m_folders.end(), unit.includeFolders.begin(), unit.includeFolders.end());
        }

        //! Where a header that the text names in quotes is looked for first; empty for the working folder.
        [[nodiscard]] std::filesystem::path home() const
        {
            return m_tree ? copyOf(".") : std::filesystem::path{};
        }

        [[nodiscard]] Includes::Folders const& folders() const
        {
            return m_folders;
        }

        [[nodiscard]] std::vector<Alias> const& aliases() const
        {
            return m_aliases;
        }

    private:
        [[nodiscard]] std::filesystem::path copyOf(std::filesystem::path const& path) const
        {
            return m_tree ? m_tree->path() / std::filesystem::absolute(path).lexically_normal().relative_path() : path;
        }

        Includes::Folders m_folders;
        std::optional<build::TemporaryFolder> m_tree;
        std::vector<Alias> m_aliases;
    };
}
