// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/RuntimeCompilers.hpp>
#include <alpaka/backend/gpu/vendor/PackedArguments.hpp>
#include <alpaka/interop/Launch.hpp>
#include <alpaka/interop/Module.hpp>
#include <alpaka/rtc/Signature.hpp>
#include <alpaka/rtc/Target.hpp>
#include <alpaka/rtc/gpu/Compiler.hpp>

#include <cstddef>
#include <utility>

namespace alpaka::detail::jit
{
    template<typename TApi>
    struct Target<DevUniformCudaHipRt<TApi>>
    {
        using Device = DevUniformCudaHipRt<TApi>;
        using Module = interop::ModuleHandle<TApi>;
        using Entry = interop::KernelHandle<TApi>;

        static GpuCompiler<TApi> compilerFor(Device const& device)
        {
            return GpuCompiler<TApi>{gpu::RuntimeCompiler<TApi>::architectureOf(device.getNativeHandle())};
        }

        static Module load(Device const& device, Binary const& binary)
        {
            return interop::loadModule(device, binary.image.data());
        }

        static Entry entryOf(Module const& module, Binary const& binary, std::size_t index)
        {
            return module.kernel(binary.kernels[index].symbol);
        }

        template<typename TTag, typename TGrid, typename... TValues>
        static void launch(
            Executor<TTag> const& executor,
            Entry const& entry,
            Signature const& signature,
            TGrid const& grid,
            std::size_t sharedBytes,
            TValues const&... values)
        {
            [&]<std::size_t... TPositions>(std::index_sequence<TPositions...>)
            {
                ModuleLaunch::start(
                    executor.queue(),
                    grid,
                    sharedBytes,
                    entry,
                    gpu::Realigned<TValues>{values, signature.parameters[TPositions].alignment}...);
            }(std::index_sequence_for<TValues...>{});
        }
    };
}
