// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string>
#include <vector>

namespace alpaka::detail::build
{
    using Words = std::vector<std::string>;

    inline Words operator+(Words words, Words const& more)
    {
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    //! Runs a program, found on the PATH, with no shell between. Returns its status as a shell would give it.
    //! With a `logFile`, all that the program prints goes there.
    inline int execute(Words command, std::string const& logFile = {})
    {
        std::vector<char*> arguments;
        arguments.reserve(command.size() + 1);
        for(auto& word : command)
            arguments.push_back(word.data());
        arguments.push_back(nullptr);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        if(!logFile.empty())
        {
            posix_spawn_file_actions_addopen(&actions, 1, logFile.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
            posix_spawn_file_actions_adddup2(&actions, 1, 2);
        }
        pid_t process = 0;
        int const error = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        if(error != 0)
            fail({"cannot start ", command[0], ": ", std::strerror(error)});

        int status = 0;
        while(waitpid(process, &status, 0) != process)
            if(errno != EINTR)
                fail({"cannot wait for ", command[0], ": ", std::strerror(errno)});
        return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
}
