// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Asks a compiler what it will do. Options, the environment and a wrapper script all have a say in that.

#include <alpaka/core/Environment.hpp>
#include <alpaka/dialect/build/Process.hpp>
#include <alpaka/rtc/Binary.hpp>
#include <alpaka/rtc/cache/Includes.hpp>
#include <alpaka/rtc/cache/Record.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <sstream>
#include <string>
#include <string_view>

namespace alpaka::detail::jit
{
    //! We read what a compiler prints, so it must not translate that.
    inline constexpr char const* untranslated = "LANGUAGE=C";

    //! The files that a preprocessor has entered, by its lines `# 1 "name" 1`.
    inline Words filesEnteredIn(std::string_view text)
    {
        constexpr std::string_view marker = "\n# 1 \"";
        Words files;
        for(auto place = text.find(marker); place != text.npos; place = text.find(marker, place))
        {
            std::string name;
            for(place += marker.size(); place + 4 < text.size() && text[place] != '"'; ++place)
            {
                auto byte = static_cast<unsigned char>(text[place]);
                if(byte == '\\' && std::from_chars(&text[place + 1], &text[place + 4], byte, 8).ec == std::errc{})
                    place += 3;
                else if(byte == '\\')
                    byte = static_cast<unsigned char>(text[++place]);
                name += static_cast<char>(byte);
            }
            if(text.substr(place).starts_with("\" 1") && !name.starts_with('<')) // as in <built-in>
                files.push_back(std::move(name));
        }
        return files;
    }

    class Toolchain
    {
    public:
        //! For the command that preprocesses a `prelude` and then a user's text; null if that fails. The compiler is
        //! asked again only when it, the environment or the working folder has changed.
        static std::shared_ptr<Toolchain const> of(
            Words const& command,
            std::string_view prelude,
            Includes::Folders const& usersFolders)
        {
            constexpr std::size_t mostRemembered = 64;
            static std::mutex mutex;
            static auto* const known = new std::map<std::string, std::shared_ptr<Toolchain const>>;

            std::error_code gone;
            auto const here = std::filesystem::current_path(gone).string();
            auto const key = packed(command + build::environmentWith({}) + Words{here, stampOf(command[0])});
            std::unique_lock lock{mutex};
            if(auto const entry = known->find(key); entry != known->end())
                return entry->second;
            lock.unlock();

            auto const answer
                = build::capture(command + Words{"-v", "-E", "-dD", "-x", "c++", "/dev/null"}, {untranslated});
            auto const folders = searchPathIn(answer.output);
            if(answer.status != 0 || folders.empty())
                return nullptr;
            auto toolchain = std::make_shared<Toolchain>(folders, filesEnteredIn(answer.output));
            toolchain->settle(prelude, usersFolders);
            toolchain->m_identity += digestOf(without(answer.output, "-dir=" + here)); // clang names it twice

            lock.lock();
            if(known->size() == mostRemembered)
                known->clear();
            return (*known)[key] = std::move(toolchain);
        }

        Toolchain(Includes::Folders folders, Words forced) : m_folders(std::move(folders)), m_watched(std::move(forced))
        {
        }

        //! Stands for the version, the target, all options and macros, the search path, and the prelude's headers.
        [[nodiscard]] std::string const& identity() const
        {
            return m_identity;
        }

        //! What a compilation may read beyond the installed headers that the prelude has. The result refers to this.
        [[nodiscard]] Includes includesOf(Unit const& unit) const
        {
            Includes includes{m_folders, &m_settled};
            for(auto const& file : m_watched)
                includes.follow(file);
            for(auto const& option : unit.options) // an object, or a file of options
                if(!option.starts_with('-'))
                    includes.follow(option.substr(option.starts_with('@') ? 1 : 0));
            includes.scan(unit.text);
            return includes;
        }

    private:
        //! Changes with the file of a program that is found on the PATH.
        static std::string stampOf(std::filesystem::path const& program)
        {
            std::istringstream folders{program.has_parent_path() ? "." : textFromEnvironment("PATH")};
            for(std::string folder; std::getline(folders, folder, ':');)
            {
                std::error_code absent;
                if(auto const time = std::filesystem::last_write_time(folder / program, absent); !absent)
                    return join({time.time_since_epoch().count(), " ", file_size(folder / program, absent)});
            }
            return {};
        }

        static std::string without(std::string text, std::string const& part)
        {
            for(auto place = text.find(part); place != text.npos; place = text.find(part, place))
                text.erase(place, part.size());
            return text;
        }

        //! With the folders that do not exist yet.
        static Includes::Folders searchPathIn(std::string const& answer)
        {
            constexpr std::string_view absent = "ignoring nonexistent directory \"";
            Includes::Folders folders;
            std::istringstream lines{answer};
            bool isInList = false;
            for(std::string line; std::getline(lines, line) && line != "End of search list.";)
                if(line.starts_with(absent))
                    folders.emplace_back(line.substr(absent.size(), line.size() - absent.size() - 1));
                else if(isInList && line.starts_with(' '))
                    folders.emplace_back(line.substr(1));
                else if(line.ends_with("search starts here:"))
                    isInList = true;
            return folders;
        }

        //! The prelude has hundreds of headers, which are read once. Only a user's own among them are watched.
        void settle(std::string_view prelude, Includes::Folders const& usersFolders)
        {
            Includes includes{m_folders};
            includes.scan(prelude);
            m_identity = digestOf(packed(includes.digests()));
            for(auto const& header : includes.headers())
                if(header.folder == "."
                   || std::ranges::any_of(
                       usersFolders, [&](auto const& folder) { return folder / "" == header.folder / ""; }))
                    m_watched.push_back(header.file);
                else
                    m_settled.insert(header.file);
            std::erase_if(m_watched, [&](auto const& file) { return m_settled.contains(file); });
        }

        Includes::Folders m_folders;
        Words m_watched; //!< Headers that every compilation reads, as with -include.
        Includes::Files m_settled;
        std::string m_identity;
    };
}
