// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/cpu/fiber/ThreadLocalPool.hpp>
#include <alpaka/core/Sanitizers.hpp>
#include <alpaka/core/thread/FloatMode.hpp>
#include <alpaka/dialect/build/Files.hpp>
#include <alpaka/dialect/engine/Common.hpp>
#include <alpaka/interop/CompiledKernel.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/rtc/Signature.hpp>
#include <alpaka/rtc/Target.hpp>
#include <alpaka/rtc/cpu/Compiler.hpp>
#include <alpaka/rtc/cpu/Job.hpp>
#include <alpaka/rtc/linking/SharedLibrary.hpp>

#include <dlfcn.h>

#include <cfenv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace alpaka::detail::jit
{
    template<>
    struct Target<DevCpu>
    {
        //! Points to the library's entry, and owns the library.
        using Module = std::shared_ptr<void>;

        struct Function
        {
            Module module;
            std::size_t index;
            std::string name;
        };

        using Entry = std::shared_ptr<Function const>;

        static HostCompiler compilerFor(DevCpu const&)
        {
            return {};
        }

        //! From a file of its own, so that each program has its own `__device__` variables, as on a GPU.
        static Module load(
            DevCpu const&,
            Binary const& binary,
            Bindings const& bindings = {},
            std::vector<Module> homes = {})
        {
            auto const patches = patchesFor(binary.image, bindings);
            void* const library = open(binary.image);
            Module module{
                dlsym(library, libraryEntry), [library, kept = std::move(homes)](void*) { dlclose(library); }};
            // Only now, so that the library's initialisers have worked on its own copies.
            for(auto const& [relocation, address] : patches)
                std::memcpy(baseOf(module) + relocation.entry.r_offset, &address, sizeof address);
            return module;
        }

        static std::uint64_t addressOf(DevCpu const&, Module const& module, Variable const& variable)
        {
            return reinterpret_cast<std::uintptr_t>(baseOf(module) + variable.offset);
        }

        static Entry entryOf(Module const& module, Binary const& binary, std::size_t index)
        {
            return std::make_shared<Function>(Function{module, index, binary.kernels[index].name});
        }

        template<typename TTag, typename TGrid, typename TOptions, typename... TValues>
        static void launch(
            Executor<TTag> const& executor,
            Entry const& entry,
            Signature const&,
            TGrid const& grid,
            TOptions options,
            TValues const&... values)
        {
            auto const start = [&](LaunchShape const& shape)
            {
                auto const& [blocks, threads, sharedBytes] = shape;
                Job job{};
                job.blocks[0] = blocks.x;
                job.blocks[1] = blocks.y;
                job.blocks[2] = blocks.z;
                job.threads[0] = threads.x;
                job.threads[1] = threads.y;
                job.threads[2] = threads.z;
                enqueueOnHost(executor, [entry, job, values...] { runGrid<TTag>(*entry, job, values...); });
            };
            submitCompiled(executor.queue(), grid, options, limits, start);
        }

    private:
        //! An NVIDIA GPU's, so that a launch that works here works there.
        static constexpr LaunchLimits limits{
            {INT32_MAX, 65535, 65535, 1},
            {1024, 1024, 64, 1},
            1024,
            dialect::maxDynamicSharedBytes};

        //! LeakSanitizer 19 goes on reading the thread-local memory of a library that has been unloaded, and crashes.
        static constexpr int forLeakChecker = ALPAKA_DETAIL_ASAN ? RTLD_NODELETE : 0;

        static void* open(std::string_view image)
        {
            build::TemporaryFolder folder;
            auto const file = folder.newFile(".so");
            folder.write(file, image);
            // With -ffast-math and its kin, a compiler adds start-up code that makes the thread flush denormals.
            std::fenv_t environment;
            std::fegetenv(&environment);
            void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL | forLeakChecker);
            std::fesetenv(&environment);
            if(library == nullptr)
                fail({"alpaka::rtc: cannot load ", dlerror(), "; TMPDIR must name a folder that may hold programs"});
            return library;
        }

        static char* baseOf(Module const& module)
        {
            Dl_info library{};
            dladdr(module.get(), &library);
            return static_cast<char*>(library.dli_fbase);
        }

        template<typename TTag, typename... TValues>
        static void runGrid(Function const& function, Job const& job, TValues const&... values)
        {
            void const* const arguments[] = {static_cast<void const*>(std::addressof(values))..., nullptr};
            FloatModeScope const asOnGpu{ieeeFloatMode};
            inParallel<TTag>(
                std::uint64_t{job.blocks[0]} * job.blocks[1] * job.blocks[2],
                [&](IndexRange range) { run(function, job, +arguments, range); });
        }

        static void run(Function const& function, Job job, void const* const* arguments, IndexRange range)
        {
            using Stacks = cpu::ThreadLocalPool<cpu::Stack>;
            Stacks stacks;
            job.kernel = function.index;
            job.arguments = arguments;
            job.range = range;
            job.stacks = &stacks;
            job.stackAt
                = [](void* all, std::size_t number) -> cpu::Stack& { return (*static_cast<Stacks*>(all))[number]; };
            job.context = function.name.c_str();
            job.fail = [](void const* name, char const* reason)
            { fail({"alpaka::rtc: the kernel \"", static_cast<char const*>(name), "\" failed: ", reason}); };
            reinterpret_cast<void (*)(Job const&)>(function.module.get())(job);
        }
    };
}
