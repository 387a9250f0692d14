// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Environment.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/build/Leftovers.hpp>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace alpaka::detail::build
{
    //! The machine cannot compile, whatever the text: it lacks room, or its compiler is missing or was stopped.
    class SystemFailure : public std::runtime_error
    {
    public:
        using std::runtime_error::runtime_error;
    };

    //! Returns the bytes of a file, or an empty text if it cannot be read.
    inline std::string readFile(std::filesystem::path const& path)
    {
        std::ostringstream bytes;
        bytes << std::ifstream{path}.rdbuf();
        return std::move(bytes).str();
    }

    inline void writeFile(std::filesystem::path const& path, std::string_view bytes)
    {
        std::ofstream file{path};
        file << bytes;
        file.close();
        if(int const error = errno; !file)
            throw std::system_error{error, std::generic_category(), "cannot write " + path.string()};
    }

    //! A folder in TMPDIR that only this user can enter. The destructor removes it with its contents, and so does an
    //! interrupt.
    class TemporaryFolder
    {
    public:
        TemporaryFolder() : m_entry(Leftovers::ofProcess().add((m_parent / "alpaka.XXXXXX").string()))
        {
            if(mkdtemp(m_entry.path) != nullptr)
                return;
            int const error = errno;
            Leftovers::ofProcess().forget(m_entry);
            refuse(error);
        }

        TemporaryFolder(TemporaryFolder const&) = delete;
        TemporaryFolder& operator=(TemporaryFolder const&) = delete;

        ~TemporaryFolder()
        {
            removeTree(AT_FDCWD, m_entry.path);
            Leftovers::ofProcess().forget(m_entry);
        }

        [[nodiscard]] std::string path() const
        {
            return m_entry.path;
        }

        std::string newFile(char const* extension)
        {
            return join({path(), "/", ++m_fileCount, extension});
        }

        //! Makes the folders that lead to the file, too.
        void write(std::filesystem::path const& file, std::string_view bytes) const
        {
            try
            {
                std::filesystem::create_directories(file.parent_path());
                writeFile(file, bytes);
            }
            catch(std::system_error const& failure)
            {
                refuse(failure.code().value());
            }
        }

        //! Throws for an `errno` that a write to this folder has given.
        [[noreturn]] void refuse(int error) const
        {
            bool const isFull = error == ENOSPC || error == EDQUOT;
            fail<SystemFailure>(
                {"alpaka: the folder for temporary files, ",
                 m_parent.string(),
                 isFull ? ", is full (" : ", cannot be written (",
                 std::strerror(error),
                 isFull ? "); make room, or set TMPDIR to another" : "); set TMPDIR to another"});
        }

    private:
        std::filesystem::path m_parent = std::filesystem::absolute(
            textFromEnvironment("TMPDIR", textFromEnvironment("TMP", textFromEnvironment("TEMP", "/tmp"))));
        Leftovers::Entry& m_entry;
        int m_fileCount = 0;
    };
}
