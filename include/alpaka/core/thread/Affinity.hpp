// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The CPUs on which the process may run, although an OpenMP runtime may have bound its main thread to one.

#ifdef __linux__

#    include <dlfcn.h>
#    include <sched.h>
#    include <unistd.h>

#    include <cstddef>
#    include <cstdlib>
#    include <cstring>
#    include <initializer_list>

namespace alpaka::detail
{
    //! Returns the CPUs of `thread`, where 0 is the calling one. The set is empty if the system does not say.
    inline cpu_set_t cpusOfThread(pid_t thread)
    {
        cpu_set_t cpus{};
        sched_getaffinity(thread, sizeof(cpus), &cpus);
        return cpus;
    }

    //! The main thread's CPUs when the program starts. LLVM's OpenMP runtime binds that thread later, on its first use;
    //! GNU's has done so already.
    inline cpu_set_t const cpusAtStart = cpusOfThread(0);

    //! Returns all CPUs that the process's cpuset allows. The system reveals them only to a thread that asks for more,
    //! so the caller does that for a moment.
    [[gnu::cold]] inline cpu_set_t permittedCpus()
    {
        cpu_set_t const own = cpusOfThread(0);
        cpu_set_t all;
        std::memset(&all, 0xff, sizeof(all));
        if(CPU_COUNT(&own) == 0 || sched_setaffinity(0, sizeof(all), &all) != 0)
            return own;
        all = cpusOfThread(0);
        sched_setaffinity(0, sizeof(own), &own);
        return all;
    }

    //! Adds the CPUs that an OpenMP runtime found before it bound the main thread. `runtime` is a handle for dlsym.
    [[gnu::cold, gnu::noinline]] inline void addCpusOfOpenMp(void* runtime, cpu_set_t& cpus)
    {
        auto* const countCpus = reinterpret_cast<int (*)()>(dlsym(runtime, "omp_get_num_procs"));
        auto* const countPlaces = reinterpret_cast<int (*)()>(dlsym(runtime, "omp_get_num_places"));
        auto* const sizeOfPlace = reinterpret_cast<int (*)(int)>(dlsym(runtime, "omp_get_place_num_procs"));
        auto* const listPlace = reinterpret_cast<void (*)(int, int*)>(dlsym(runtime, "omp_get_place_proc_ids"));
        if(countCpus == nullptr || countPlaces == nullptr || sizeOfPlace == nullptr || listPlace == nullptr)
            return;
        for(int place = 0; place < countPlaces(); ++place)
        {
            int members[CPU_SETSIZE];
            int const size = sizeOfPlace(place);
            if(size > CPU_SETSIZE) // A cpu_set_t cannot describe such a machine.
                return;
            listPlace(place, members);
            for(int member = 0; member < size; ++member)
                CPU_SET(static_cast<std::size_t>(members[member]), &cpus);
        }
        // The places may leave out some CPUs, of which the runtime keeps only the total. If that equals the number of
        // permitted CPUs, they are the same ones.
        if(CPU_COUNT(&cpus) < countCpus())
            if(cpu_set_t const all = permittedCpus(); CPU_COUNT(&all) == countCpus())
                cpus = all;
    }

    //! Returns the CPUs of the main thread and of the calling one, as they were before OpenMP bound them. The set is
    //! empty if they are unknown.
    [[gnu::cold, gnu::noinline]] inline cpu_set_t cpusOfProcess()
    {
        cpu_set_t cpus = cpusOfThread(getpid());
        cpu_set_t const callers = cpusOfThread(0);
        CPU_OR(&cpus, &cpus, &callers);
        bool mayBeBound = false;
        for(char const* const setting : {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY"})
            mayBeBound = mayBeBound || std::getenv(setting) != nullptr;
        if(!mayBeBound)
            return cpus;
        CPU_OR(&cpus, &cpus, &cpusAtStart);
        addCpusOfOpenMp(RTLD_DEFAULT, cpus);
        // Another plug-in, such as a Python extension, may have loaded a runtime for itself.
        for(char const* const name : {"libgomp.so.1", "libomp.so", "libomp.so.5", "libiomp5.so"})
            if(void* const runtime = dlopen(name, RTLD_LAZY | RTLD_NOLOAD))
            {
                addCpusOfOpenMp(runtime, cpus);
                dlclose(runtime);
            }
        static_cast<void>(dlerror());
        return cpus;
    }
}

#endif
