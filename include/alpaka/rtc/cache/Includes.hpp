// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/cache/Record.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace alpaka::detail::jit
{
    //! Finds the headers that a text may include, without a preprocessor, which NVRTC and hipRTC do not offer. It
    //! errs towards too many: it ignores conditions, and takes a name from every folder that has it.
    //! Stored tunings hold a digest of what `of` returns, so that must not change.
    class Includes
    {
    public:
        using Folders = std::vector<std::filesystem::path>;
        using Files = std::unordered_set<std::string>; //!< By their canonical paths.

        struct Header
        {
            std::filesystem::path folder;
            std::filesystem::path name; //!< As it was included.
            std::string file; //!< Its canonical path.
            std::string digest;
        };

        //! Returns each header's name and digest, or nothing if a macro names a header. It skips the names that start
        //! with `skippedPrefix`.
        static std::optional<Words> of(
            std::string_view text,
            Folders const& folders,
            std::string_view skippedPrefix = {})
        {
            Includes includes{folders};
            includes.m_skippedPrefix = skippedPrefix;
            includes.scan(text);
            return includes.m_isComplete ? std::optional{includes.digests()} : std::nullopt;
        }

        //! The scan skips the `settled` files. That set must outlive this object.
        explicit Includes(Folders folders, Files const* settled = nullptr)
            : m_folders(std::move(folders))
            , m_settled(settled)
        {
        }

        void scan(std::string_view text, std::filesystem::path const& home = ".")
        {
            constexpr std::string_view keyword = "include";
            for(auto place = text.find(keyword); place != text.npos; place = text.find(keyword, place + 1))
            {
                auto before = text.substr(0, place);
                before = before.substr(0, before.find_last_not_of(" \t") + 1);
                if(!before.ends_with('#') && !before.ends_with("__has_"))
                    continue;
                auto line = text.substr(place + keyword.size());
                line = line.substr(0, line.find('\n'));
                line.remove_prefix(line.starts_with("_next") ? 5 : 0);
                line.remove_prefix(std::min(line.find_first_not_of(" \t("), line.size()));
                if(line.starts_with('"') || line.starts_with('<'))
                    follow(line.substr(1, line.find_first_of("\">", 1) - 1), line.front() == '"', home);
                else if(before.ends_with('#'))
                    m_isComplete = false;
            }
        }

        //! Adds the headers that an #include of `name` may lead to.
        void follow(std::filesystem::path const& name, bool isQuoted = true, std::filesystem::path const& home = ".")
        {
            if(!m_skippedPrefix.empty() && name.native().starts_with(m_skippedPrefix))
                return;
            if(isQuoted || name.is_absolute())
                for(auto const& folder : {home, std::filesystem::path{"."}})
                    visit(name, folder);
            if(m_finishedNames.contains(name.native()))
                return;
            for(auto const& folder : m_folders)
                visit(name, folder);
            m_finishedNames.insert(name.native());
        }

        [[nodiscard]] std::vector<Header> const& headers() const
        {
            return m_headers;
        }

        [[nodiscard]] Words digests() const
        {
            Words lines;
            lines.reserve(m_headers.size());
            for(auto const& header : m_headers)
                lines.push_back(header.name.string() + ' ' + header.digest);
            return lines;
        }

        //! Whether a file is among the headers, or settled.
        [[nodiscard]] bool knows(std::filesystem::path const& path) const
        {
            std::error_code absent;
            auto const file = std::filesystem::canonical(path, absent).string();
            return m_visited.contains(file) || isSettled(file);
        }

    private:
        [[nodiscard]] bool isSettled(std::string const& file) const
        {
            return m_settled != nullptr && m_settled->contains(file);
        }

        void visit(std::filesystem::path const& name, std::filesystem::path const& folder)
        {
            auto const path = folder / name;
            std::error_code absent;
            if(!std::filesystem::is_regular_file(path, absent))
                return;
            auto const file = std::filesystem::canonical(path, absent).string();
            if(isSettled(file) || !m_visited.insert(file).second)
                return;
            auto const text = build::readFile(path);
            m_headers.push_back({folder, name, file, digestOf(text)});
            scan(text, path.parent_path());
        }

        Folders m_folders;
        Files const* m_settled;
        std::string_view m_skippedPrefix;
        Files m_visited;
        std::unordered_set<std::string> m_finishedNames;
        std::vector<Header> m_headers;
        bool m_isComplete = true;
    };
}
