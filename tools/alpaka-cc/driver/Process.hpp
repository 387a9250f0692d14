// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <string>
#include <vector>

namespace alpaka::detail::cc
{
    //! Runs a program, found on the PATH, with no shell between. Returns its status as a shell would give it.
    inline int execute(std::vector<std::string> command)
    {
        std::vector<char*> arguments;
        arguments.reserve(command.size() + 1);
        for(auto& word : command)
            arguments.push_back(word.data());
        arguments.push_back(nullptr);

        pid_t process = 0;
        if(int const error = posix_spawnp(&process, arguments[0], nullptr, nullptr, arguments.data(), environ))
            fail({"cannot start ", command[0], ": ", std::strerror(error)});
        int status = 0;
        if(waitpid(process, &status, 0) != process)
            fail({"cannot wait for ", command[0], ": ", std::strerror(errno)});
        return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
}
