// SPDX-License-Identifier: MPL-2.0

//! \file
//! Starts itself again under OpenMP's settings, which a runtime reads only once, with the number of CPUs to expect.

#include <alpaka/backend/cpu/System.hpp>
#include <alpaka/core/thread/Background.hpp>

#include <omp.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace
{
    std::size_t countOwnCpus()
    {
        cpu_set_t cpus{};
        sched_getaffinity(0, sizeof(cpus), &cpus);
        return static_cast<std::size_t>(CPU_COUNT(&cpus));
    }

    bool usesCpus(std::size_t expected)
    {
        bool const isBound = omp_get_place_num() >= 0 && countOwnCpus() == 1;
        std::size_t ofWorker = 0;
        auto const count = [](void* result) -> void*
        {
            *static_cast<std::size_t*>(result) = countOwnCpus();
            return nullptr;
        };
        pthread_join(alpaka::detail::startThread(count, &ofWorker), nullptr);
        auto const poolSize = alpaka::detail::cpu::usableCores();
        std::printf("of %zu CPUs, a worker has %zu, and the pool %zu\n", expected, ofWorker, poolSize);
        return isBound && countOwnCpus() == 1 && ofWorker == expected
            && poolSize == std::min(expected, alpaka::detail::cpu::coresByQuota());
    }

    bool passesUnder(char const* program, char const* places, std::size_t expected)
    {
        auto const argument = std::to_string(expected);
        pid_t const child = fork();
        if(child == 0)
        {
            setenv("OMP_PROC_BIND", "close", 1);
            setenv("OMP_PLACES", places, 1);
            execl(program, program, argument.c_str(), nullptr);
            _exit(EXIT_FAILURE);
        }
        int status = -1;
        waitpid(child, &status, 0);
        return status == 0;
    }
}

int main(int argc, char** argv)
{
    if(argc > 1)
        return usesCpus(std::stoul(argv[1])) ? EXIT_SUCCESS : EXIT_FAILURE;
    auto const cpus = countOwnCpus();
    if(cpus < 2)
    {
        std::puts("skipped: this test needs two CPUs");
        return 77;
    }
    bool holds = passesUnder(argv[0], "threads", cpus);
    if(cpus == static_cast<std::size_t>(sysconf(_SC_NPROCESSORS_ONLN)))
        holds = passesUnder(argv[0], "threads(1)", cpus) && holds;

    // What the process was never given stays out of reach.
    cpu_set_t one{};
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
    holds = sched_setaffinity(0, sizeof(one), &one) == 0 && passesUnder(argv[0], "threads", 1) && holds;
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
