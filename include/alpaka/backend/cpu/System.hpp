// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What the operating system says about the processor and its memory.

#include <alpaka/backend/cpu/Quota.hpp>
#include <alpaka/backend/cpu/SystemFiles.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/core/thread/Affinity.hpp>

#include <unistd.h>

#include <cstddef>
#include <string>
#include <thread>

namespace alpaka::detail::cpu
{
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

    //! The number of threads that this process can keep running: its CPUs, or fewer under a quota.
    [[gnu::noinline]] inline std::size_t usableCores()
    {
        std::size_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
        if(cpu_set_t const cpus = cpusOfProcess(); CPU_COUNT(&cpus) != 0)
            cores = static_cast<std::size_t>(CPU_COUNT(&cpus));
#endif
        return max<std::size_t>(min(cores, coresByQuota()), 1);
    }
}
