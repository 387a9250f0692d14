// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

namespace alpaka::detail::build
{
    //! Empty if the file cannot be read.
    inline std::string readFile(std::filesystem::path const& path)
    {
        std::ostringstream bytes;
        bytes << std::ifstream{path}.rdbuf();
        return std::move(bytes).str();
    }

    inline void writeFile(std::filesystem::path const& path, std::string_view bytes)
    {
        if(!(std::ofstream{path} << bytes << std::flush))
            fail({"cannot write ", path.string(), ": ", std::strerror(errno)});
    }

    //! A folder that only this user can enter. It goes with all that is in it.
    class TemporaryFolder
    {
    public:
        TemporaryFolder() : m_path(std::filesystem::absolute(std::filesystem::temp_directory_path() / "alpaka.XXXXXX"))
        {
            if(mkdtemp(m_path.data()) == nullptr)
                fail({"cannot make ", m_path, ": ", std::strerror(errno)});
        }

        TemporaryFolder(TemporaryFolder const&) = delete;
        TemporaryFolder& operator=(TemporaryFolder const&) = delete;

        ~TemporaryFolder()
        {
            std::error_code ignored;
            std::filesystem::remove_all(m_path, ignored);
        }

        std::string newFile(char const* extension)
        {
            return join({m_path, "/", ++m_fileCount, extension});
        }

    private:
        std::string m_path;
        int m_fileCount = 0;
    };
}
