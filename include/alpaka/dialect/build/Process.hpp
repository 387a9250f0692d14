// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/core/Error.hpp>
#include <alpaka/dialect/build/Files.hpp>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <optional>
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

    //! This process's variables, with `settings` in the place of their namesakes. Each is "NAME=VALUE".
    inline Words environmentWith(Words const& settings)
    {
        auto variables = settings;
        for(char* const* entry = environ; entry != nullptr && *entry != nullptr; ++entry)
        {
            std::string_view const variable = *entry;
            auto const name = variable.substr(0, variable.find('=') + 1);
            if(std::ranges::none_of(settings, [&](auto const& setting) { return setting.starts_with(name); }))
                variables.emplace_back(variable);
        }
        return variables;
    }

    inline std::vector<char*> pointersTo(Words& words)
    {
        std::vector<char*> pointers;
        pointers.reserve(words.size() + 1);
        for(auto& word : words)
            pointers.push_back(word.data());
        pointers.push_back(nullptr);
        return pointers;
    }

    //! Runs a program, found on the PATH. With an `output`, all that it prints goes to that descriptor.
    //! Returns its status as a shell would give it; nothing if this process ignores SIGCHLD, or a handler was faster.
    inline std::optional<int> execute(Words command, Words const& settings = {}, int output = -1)
    {
        auto environment = environmentWith(settings);
        auto const arguments = pointersTo(command);
        auto const variables = pointersTo(environment);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        if(output != -1)
            for(int const stream : {STDOUT_FILENO, STDERR_FILENO})
                posix_spawn_file_actions_adddup2(&actions, output, stream);

        // A compiler waits for children of its own.
        sigset_t restored;
        sigemptyset(&restored);
        sigaddset(&restored, SIGCHLD);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setsigdefault(&attributes, &restored);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

        pid_t process = 0;
        int const error
            = posix_spawnp(&process, arguments[0], &actions, &attributes, arguments.data(), variables.data());
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        if(error != 0)
            fail<SystemFailure>({"cannot start ", command[0], ": ", std::strerror(error)});

        int status = 0;
        while(waitpid(process, &status, 0) != process)
            if(errno != EINTR)
                return std::nullopt;
        return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }

    struct Outcome
    {
        int status; //!< As a shell gives it: 126 or 127 if the program did not start, and above that for a signal.
        std::string output;
    };

    //! Runs a program, whatever this process does about SIGCHLD: a shell waits for it, and prints its status. The
    //! shell gets the words as arguments, and does not interpret them. The output needs no room on a disk.
    inline Outcome capture(Words const& command, Words const& settings = {})
    {
        std::unique_ptr<std::FILE, int (*)(std::FILE*)> const file{
            fdopen(memfd_create("output", MFD_CLOEXEC), "r"), &std::fclose};
        if(!file)
            fail<SystemFailure>({"cannot start ", command[0], ": ", std::strerror(errno)});
        Words const shell{"/bin/sh", "-c", R"((exec "$@"); printf '\nstatus %d' $?)", "alpaka"};
        execute(shell + command, settings, fileno(file.get()));

        Outcome outcome{128 + SIGKILL, {}}; // This status stands if the shell was killed before it printed one.
        std::fseek(file.get(), 0, SEEK_SET);
        char piece[4096];
        while(auto const size = std::fread(piece, 1, sizeof piece, file.get()))
            outcome.output.append(piece, size);
        constexpr std::string_view label = "\nstatus ";
        if(auto& text = outcome.output; text.rfind(label) != text.npos)
        {
            auto const end = text.rfind(label);
            std::from_chars(text.data() + end + label.size(), text.data() + text.size(), outcome.status);
            text.erase(end);
        }
        return outcome;
    }
}
