// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/gpu/vendor/PackedArguments.hpp>
#include <alpaka/backend/gpu/vendor/RuntimeCompilers.hpp>
#include <alpaka/interop/Launch.hpp>
#include <alpaka/interop/Module.hpp>
#include <alpaka/rtc/Signature.hpp>
#include <alpaka/rtc/Target.hpp>
#include <alpaka/rtc/gpu/Compiler.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace alpaka::detail::jit
{
    template<typename TApi>
    struct Target<DevUniformCudaHipRt<TApi>>
    {
        using Device = DevUniformCudaHipRt<TApi>;

        template<typename THandle>
        struct Linked
        {
            THandle handle;
            Owner homes; //!< The modules that hold its variables, if it does not itself.
        };

        using Module = Linked<interop::ModuleHandle<TApi>>;
        using Entry = Linked<interop::KernelHandle<TApi>>;

        static GpuCompiler<TApi> compilerFor(Device const& device)
        {
            return GpuCompiler<TApi>{gpu::RuntimeCompiler<TApi>::architectureOf(device.getNativeHandle())};
        }

        static Module load(
            Device const& device,
            Binary const& binary,
            Bindings const& bindings = {},
            std::vector<Module> homes = {})
        {
            auto const image = compilerFor(device).loadable(binary, bindings);
            return {
                interop::loadModule(device, image.c_str()),
                homes.empty() ? Owner{} : Owner{std::make_shared<std::vector<Module>>(std::move(homes))}};
        }

        static std::uint64_t addressOf(Device const& device, Module const& module, Variable const& variable)
        {
            gpu::stateOf(device).bindContext();
            std::uint64_t address = 0;
            gpu::check<typename TApi::Driver>(
                gpu::RuntimeCompiler<TApi>::findVariable(
                    address, module.handle.getNativeHandle(), variable.symbol.c_str()),
                "finding a program's variable");
            return address;
        }

        static Entry entryOf(Module const& module, Binary const& binary, std::size_t index)
        {
            return {module.handle.kernel(binary.kernels[index].symbol), module.homes};
        }

        template<typename TTag, typename TGrid, typename TOptions, typename... TValues>
        static void launch(
            Executor<TTag> const& executor,
            Entry const& entry,
            Signature const& signature,
            TGrid const& grid,
            TOptions options,
            TValues const&... values)
        {
            if(entry.homes)
                backEndOf(executor).hold(entry.homes);
            [&]<std::size_t... TPositions>(std::index_sequence<TPositions...>)
            {
                KernelKind<interop::KernelHandle<TApi>>::launch(
                    executor,
                    grid,
                    options,
                    entry.handle,
                    gpu::Realigned<TValues>{values, signature.parameters[TPositions].alignment}...);
            }(std::index_sequence_for<TValues...>{});
        }
    };
}
