// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Environment.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/rtc/cache/Record.hpp>

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace alpaka::detail::jit
{
    //! Records on disk, by key. A file appears whole, by a rename, so processes need no lock. A file holds its key,
    //! so two keys with one digest only displace each other.
    class Folder
    {
    public:
        static constexpr char const* binaries = ".binary";
        //! Tuning results are small and costly to make again, so they are never evicted.
        static constexpr char const* tunings = ".tuning";

        //! If `path` is empty or `maxBytes` is 0, the folder keeps nothing.
        Folder(std::filesystem::path path, std::uintmax_t maxBytes) : m_path(std::move(path)), m_maxBytes(maxBytes)
        {
        }

        static Folder ofUser()
        {
            auto const home = textFromEnvironment("HOME");
            auto const caches = textFromEnvironment("XDG_CACHE_HOME", home.empty() ? "" : home + "/.cache");
            return {
                textFromEnvironment("ALPAKA_RTC_CACHE_DIR", caches.empty() ? "" : caches + "/alpaka"),
                std::uintmax_t{numberFromEnvironment("ALPAKA_RTC_CACHE_MIB", 512, 0, 1U << 20U)} << 20U};
        }

        [[nodiscard]] std::optional<Words> find(char const* kind, std::string const& key) const
        {
            if(!isInUse() || !isPrivate())
                return std::nullopt;
            auto fields = decode(build::readFile(fileOf(kind, key)));
            if(!fields || fields->empty() || fields->back() != key)
                return std::nullopt;
            fields->pop_back();
            touch(fileOf(kind, key));
            return fields;
        }

        //! A failure costs only time, so it is reported, once, instead of thrown.
        void keep(char const* kind, std::string const& key, Words fields) const
        {
            fields.push_back(key);
            auto const bytes = encode(fields);
            if(!isInUse() || bytes.size() > m_maxBytes)
                return;
            try
            {
                create();
                write(fileOf(kind, key), bytes);
                evict();
            }
            catch(std::runtime_error const&)
            {
                static std::atomic<bool> hasReported{false};
                if(!hasReported.exchange(true))
                    report("no cache on disk; set ALPAKA_RTC_CACHE_DIR", std::current_exception());
            }
        }

    private:
        [[nodiscard]] bool isInUse() const
        {
            return !m_path.empty() && m_maxBytes != 0;
        }

        //! Whether only this user can write to the folder. That matters because we run the code that we find here.
        [[nodiscard]] bool isPrivate() const
        {
            struct stat status = {};
            return ::stat(m_path.c_str(), &status) == 0 && status.st_uid == geteuid()
                && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
        }

        [[nodiscard]] std::filesystem::path fileOf(char const* kind, std::string const& key) const
        {
            return m_path / (digestOf(key) + kind);
        }

        static void touch(std::filesystem::path const& file)
        {
            std::error_code evicted;
            std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), evicted);
        }

        void create() const
        {
            auto const folder = (std::filesystem::absolute(m_path) / "").parent_path();
            std::filesystem::create_directories(folder.parent_path());
            if(mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST)
                fail({"cannot make ", folder.string(), ": ", std::strerror(errno)});
            if(!isPrivate())
                fail({"other users can write to ", folder.string()});
        }

        static void write(std::filesystem::path const& file, std::string_view bytes)
        {
            auto temporary = file.string() + ".XXXXXX";
            int const descriptor = mkstemp(temporary.data());
            if(descriptor < 0)
                fail({"cannot make ", temporary, ": ", std::strerror(errno)});
            close(descriptor);
            try
            {
                build::writeFile(temporary, bytes);
                touch(temporary);
                std::filesystem::rename(temporary, file);
            }
            catch(...)
            {
                unlink(temporary.c_str());
                throw;
            }
        }

        //! Removes the least recently used binaries, and the temporary files of processes that died. It touches no file
        //! that we did not write.
        void evict() const
        {
            struct File
            {
                std::filesystem::file_time_type used;
                std::uintmax_t bytes;
                std::filesystem::path path;
            };

            std::vector<File> files;
            std::error_code gone;
            for(auto const& entry : std::filesystem::directory_iterator{m_path})
            {
                auto const name = entry.path().filename().string();
                if(name.find_first_not_of("0123456789abcdef") != 16 || name.find(binaries) != 16)
                    continue;
                if(File file{entry.last_write_time(gone), entry.file_size(gone), entry.path()}; !gone)
                    files.push_back(std::move(file));
            }
            std::sort(files.begin(), files.end(), [](File const& a, File const& b) { return a.used > b.used; });
            std::uintmax_t total = 0;
            for(auto const& file : files)
            {
                total += file.bytes;
                if(total > m_maxBytes)
                    std::filesystem::remove(file.path, gone);
            }
        }

        std::filesystem::path m_path;
        std::uintmax_t m_maxBytes;
    };
}
