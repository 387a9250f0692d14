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
#include <memory>
#include <mutex>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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
        //! How a `prelude` and then a user's text are preprocessed.
        struct Setup
        {
            Words command;
            std::string prelude;
            Includes::Folders ownFolders; //!< alpaka's headers come first.
            Includes::Folders usersFolders;
        };

        //! Returns null if the command fails. The compiler is asked again only when it, the environment or the working
        //! folder has changed.
        static std::shared_ptr<Toolchain const> of(Setup const& setup)
        {
            constexpr std::size_t mostRemembered = 64;
            static std::mutex mutex;
            using Known = std::pair<std::string, std::shared_ptr<Toolchain const>>;
            static auto* const known = new std::vector<Known>; // a std::map of these crashes hipcc 5.2

            auto const& command = setup.command;
            std::error_code gone;
            auto const here = std::filesystem::current_path(gone).string();
            auto const key = packed(command + build::environmentWith({}) + Words{here, stampOf(command[0])});
            std::unique_lock lock{mutex};
            if(auto const entry = std::ranges::find(*known, key, &Known::first); entry != known->end())
                return entry->second;
            lock.unlock();

            auto const answer
                = build::capture(command + Words{"-v", "-E", "-dD", "-x", "c++", "/dev/null"}, {untranslated});
            if(answer.status != 0 || searchPathIn(answer.output).empty())
                return nullptr;
            // clang names the working folder for the sake of debuggers.
            auto toolchain = std::make_shared<Toolchain>(setup, without(answer.output, "-dir=" + here));

            lock.lock();
            if(known->size() == mostRemembered)
                known->clear();
            return known->emplace_back(key, std::move(toolchain)).second;
        }

        Toolchain(Setup setup, std::string const& answer)
            : m_setup(std::move(setup))
            , m_folders(searchPathIn(answer))
            , m_forced(filesEnteredIn(answer))
        {
            auto const ours = Includes::of(m_setup.prelude, {m_setup.ownFolders.front()}).value_or(Words{});
            m_identity = digestOf(answer) + digestOf(packed(ours));
            auto const isStandard = [&](std::filesystem::path const& path) { return isInstalled(path); };
            m_isStandard = std::ranges::all_of(m_folders, isStandard) && std::ranges::all_of(m_forced, isStandard);
        }

        //! Returns a text that identifies the version, the target, all options and macros, the search path, and the
        //! headers. Returns nothing if it misses one of `headersRead`, as it does a header that only a macro names.
        [[nodiscard]] std::optional<std::string> identityFor(Unit const& unit, Words const& headersRead) const
        {
            // In the usual case no header of the user's can take part, so a look-up need not read any.
            bool const isSelfContained = m_isStandard && unit.text.find("include") == std::string::npos
                                      && std::ranges::all_of(unit.options, isFlag);
            if(isSelfContained && headersRead.empty())
                return m_identity;
            auto const includes = includesOf(unit);
            if(!std::ranges::all_of(headersRead, [&](auto const& header) { return includes.knows(header); }))
                return std::nullopt;
            return isSelfContained ? m_identity : packed(Words{m_identity, prelude().digest} + includes.digests());
        }

    private:
        //! Scans for the headers that a compilation may read, beyond the prelude's installed ones. The result refers to
        //! this toolchain.
        [[nodiscard]] Includes includesOf(Unit const& unit) const
        {
            Includes includes{m_folders, &prelude().settled};
            for(auto const& file : m_forced + prelude().watched)
                includes.follow(file);
            for(auto const& option : unit.options) // an object, or a file of options
                if(!isFlag(option))
                    includes.follow(option.substr(option.starts_with('@') ? 1 : 0));
            includes.scan(unit.text);
            return includes;
        }

        //! The prelude has hundreds of headers. Installed ones are read once and then count as `settled`; those of the
        //! user are `watched`, and read again for each text.
        struct Prelude
        {
            std::string digest;
            Includes::Files settled;
            Words watched;
        };

        static bool isFlag(std::string const& option)
        {
            return option.starts_with('-');
        }

        static bool isAmong(std::filesystem::path const& folder, Includes::Folders const& folders)
        {
            return std::ranges::any_of(folders, [&](auto const& other) { return other / "" == folder / ""; });
        }

        [[nodiscard]] bool isInstalled(std::filesystem::path const& path) const
        {
            std::error_code absent;
            bool const isSystems = std::filesystem::canonical(path, absent).native().starts_with("/usr/");
            return (isSystems || absent || path == "." || isAmong(path, m_setup.ownFolders))
                && !isAmong(path, m_setup.usersFolders);
        }

        //! Returns the time and size of a program that is found on the PATH.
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

        //! Returns the search path that the compiler has printed, including the folders that do not exist yet.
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

        [[nodiscard]] Prelude const& prelude() const
        {
            std::lock_guard const lock{m_mutex};
            if(!m_prelude.digest.empty())
                return m_prelude;
            Includes includes{m_folders};
            includes.scan(m_setup.prelude);
            for(auto const& header : includes.headers())
                if(header.folder == "." || isAmong(header.folder, m_setup.usersFolders))
                    m_prelude.watched.push_back(header.file);
                else
                    m_prelude.settled.insert(header.file);
            m_prelude.digest = digestOf(packed(includes.digests()));
            return m_prelude;
        }

        Setup m_setup;
        Includes::Folders m_folders;
        Words m_forced; //!< Headers that every compilation reads, as with -include.
        std::string m_identity;
        bool m_isStandard = false; //!< No user's header can take part unless the text names one.
        mutable std::mutex m_mutex;
        mutable Prelude m_prelude;
    };
}
