// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/cache/Record.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alpaka::detail::jit
{
    //! Finds the headers that a text may include, without a preprocessor, which NVRTC and hipRTC do not offer. It
    //! errs towards too many: it ignores conditions, and takes a name from every folder that has it.
    class Includes
    {
    public:
        using Folders = std::vector<std::filesystem::path>;

        //! Each header's name and digest. Nothing if a macro names a header, which then cannot be known.
        static std::optional<Words> of(std::string_view text, Folders const& folders)
        {
            Includes includes{folders};
            includes.scan(text, ".");
            return includes.m_isComplete ? std::optional{includes.m_digests} : std::nullopt;
        }

    private:
        static constexpr std::string_view blanks = " \t";

        explicit Includes(Folders const& folders) : m_folders(folders)
        {
        }

        void scan(std::string_view text, std::filesystem::path const& home)
        {
            constexpr std::string_view keyword = "include";
            for(auto place = text.find(keyword); place != text.npos; place = text.find(keyword, place + 1))
            {
                auto before = text.substr(0, place);
                before = before.substr(0, before.find_last_not_of(blanks) + 1);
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

        void follow(std::filesystem::path const& name, bool isQuoted, std::filesystem::path const& home)
        {
            if(isQuoted || name.is_absolute())
                visit(name, home), visit(name, ".");
            for(auto const& folder : m_folders)
                visit(name, folder);
        }

        void visit(std::filesystem::path const& name, std::filesystem::path const& folder)
        {
            auto const path = folder / name;
            std::error_code absent;
            if(!std::filesystem::is_regular_file(path, absent))
                return;
            auto const identity = std::filesystem::canonical(path, absent).string();
            if(contains(m_visited, identity))
                return;
            m_visited.push_back(identity);
            auto const text = build::readFile(path);
            m_digests.push_back(name.string() + ' ' + digestOf(text));
            scan(text, path.parent_path());
        }

        Folders const& m_folders;
        Words m_visited;
        Words m_digests;
        bool m_isComplete = true;
    };
}
