// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/dialect/build/Files.hpp>

#include <cstdlib>
#include <filesystem>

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

    //! Keeps the tests out of the user's cache.
    inline std::filesystem::path useNewCache()
    {
        auto folder = newFolder() / "cache";
        setenv("ALPAKA_RTC_CACHE_DIR", folder.c_str(), 1);
        unsetenv("ALPAKA_RTC_CACHE_MIB");
        return folder;
    }
}
