// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/build/Files.hpp>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>

namespace test
{
    //! A new, empty folder, which lasts until the process ends.
    inline std::filesystem::path newFolder()
    {
        static alpaka::detail::build::TemporaryFolder root;
        std::filesystem::path const folder = root.newFile(" $(folder)");
        std::filesystem::create_directory(folder);
        std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
        return folder;
    }

    inline std::filesystem::path newScript(std::string const& commands)
    {
        auto file = newFolder() / "script";
        alpaka::detail::build::writeFile(file, "#!/bin/sh\n" + commands + "\n");
        std::filesystem::permissions(file, std::filesystem::perms::owner_all);
        return file;
    }

    //! An environment variable's value, for as long as this lives.
    class Setting
    {
    public:
        Setting(char const* name, std::string const& value) : m_name(name)
        {
            if(auto const* const before = std::getenv(name))
                m_before = before;
            setenv(name, value.c_str(), 1);
        }

        Setting(Setting const&) = delete;
        Setting& operator=(Setting const&) = delete;

        ~Setting()
        {
            if(m_before)
                setenv(m_name, m_before->c_str(), 1);
            else
                unsetenv(m_name);
        }

    private:
        char const* m_name;
        std::optional<std::string> m_before;
    };

    class WorkingFolder
    {
    public:
        explicit WorkingFolder(std::filesystem::path const& folder)
        {
            std::filesystem::current_path(folder);
        }

        WorkingFolder(WorkingFolder const&) = delete;
        WorkingFolder& operator=(WorkingFolder const&) = delete;

        ~WorkingFolder()
        {
            std::filesystem::current_path(m_before);
        }

    private:
        std::filesystem::path m_before = std::filesystem::current_path();
    };

    //! Keeps the tests out of the user's cache.
    inline std::filesystem::path useNewCache()
    {
        auto folder = newFolder() / "cache";
        setenv("ALPAKA_RTC_CACHE_DIR", folder.c_str(), 1);
        unsetenv("ALPAKA_RTC_CACHE_MIB");
        return folder;
    }
}
