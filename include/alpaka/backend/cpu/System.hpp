// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the operating system says about the processor and its memory.

#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <thread>

#ifdef __linux__
#    include <sched.h>
#endif

namespace alpaka::detail::cpu
{
    //! The value after `key` in a file of "key : value" lines; empty if there is none.
    [[gnu::noinline]] inline std::string systemFact(char const* path, std::string_view key)
    {
        std::FILE* const file = std::fopen(path, "r"); // <fstream> is slow to compile
        if(file == nullptr)
            return {};
        char text[256] = {};
        bool isFound = false;
        while(!isFound && std::fgets(text, sizeof(text), file) != nullptr)
            isFound = std::string_view{text}.starts_with(key);
        std::fclose(file);
        std::string_view const line = text;
        auto const value = line.find_first_not_of(" \t:\n", key.size());
        if(!isFound || value == std::string_view::npos)
            return {};
        return std::string{line.substr(value, line.find_last_not_of(" \t\n") + 1 - value)};
    }

    inline std::string processorName()
    {
        auto const name = systemFact("/proc/cpuinfo", "model name");
        return name.empty() ? "CPU" : name;
    }

    inline std::size_t pageBytes()
    {
        return static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    }

    inline std::size_t physicalMemoryBytes()
    {
        return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * pageBytes();
    }

    //! Counts the file cache as free, since the system gives it up on demand.
    inline std::size_t availableMemoryBytes()
    {
        auto const kibibytes = systemFact("/proc/meminfo", "MemAvailable");
        return kibibytes.empty() ? physicalMemoryBytes() : std::stoull(kibibytes) * 1024;
    }

    //! The number of hardware threads on which this process may run.
    inline std::size_t usableCores()
    {
#ifdef __linux__
        if(cpu_set_t allowed; sched_getaffinity(getpid(), sizeof(allowed), &allowed) == 0)
            return static_cast<std::size_t>(CPU_COUNT(&allowed));
#endif
        return std::thread::hardware_concurrency() == 0 ? 1 : std::thread::hardware_concurrency();
    }
}
