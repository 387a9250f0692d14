// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/api/host/launch/Tags.hpp>
#include <alpaka/backend/contract/Interprocess.hpp>
#include <alpaka/backend/gpu/Device.hpp>

#include <type_traits>

template<typename TApi>
struct alpaka::detail::InterprocessOps<alpaka::DevUniformCudaHipRt<TApi>>
    : PortableInterprocessOps<DevUniformCudaHipRt<TApi>>
{
    static constexpr MemoryRuntime memoryRuntime
        = std::is_same_v<typename TApi::Tag, TagGpuCudaRt> ? MemoryRuntime::Cuda : MemoryRuntime::Hip;

    //! Another process cannot map memory from a pool, such as an executor's, and Open MPI 4 crashes on it.
    static bool isShareable(DevUniformCudaHipRt<TApi> const& device, void* memory)
    {
        gpu::stateOf(device).select();
        typename TApi::IpcMemHandle_t handle;
        if(TApi::ipcGetMemHandle(&handle, memory) == TApi::success)
            return true;
        static_cast<void>(TApi::getLastError());
        return false;
    }
};
