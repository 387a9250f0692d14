// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A rank's device, and whether MPI can address its memory.

#include <alpaka/api/host/Device.hpp>
#include <alpaka/api/host/launch/Tags.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/gpu/Device.hpp>
#include <alpaka/core/Environment.hpp>
#include <alpaka/mpi/Communicator.hpp>
#include <alpaka/mpi/Error.hpp>

#if defined(OPEN_MPI) && __has_include(<mpi-ext.h>)
#    include <mpi-ext.h>
#endif

#include <cstddef>
#include <type_traits>

namespace alpaka::detail::mpi
{
    //! The standard has no way to ask, but Open MPI and MPICH each have their own.
    inline bool reportsSupportFor([[maybe_unused]] bool isCuda)
    {
        int isSupported = 0;
#ifdef OMPI_HAVE_MPI_EXT_CUDA
        if(isCuda)
            isSupported = MPIX_Query_cuda_support();
#endif
#ifdef OMPI_HAVE_MPI_EXT_ROCM
        if(!isCuda)
            isSupported = MPIX_Query_rocm_support();
#endif
#ifdef MPIX_GPU_SUPPORT_CUDA
        if(isCuda)
            MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &isSupported);
#endif
#ifdef MPIX_GPU_SUPPORT_HIP
        if(!isCuda)
            MPIX_GPU_query_support(MPIX_GPU_SUPPORT_HIP, &isSupported);
#endif
        return isSupported != 0;
    }

    template<typename TApi>
    bool takesMemoryOf(DevUniformCudaHipRt<TApi> const&)
    {
        if(!hasStarted())
            fail(MPI_ERR_OTHER, "isDirect", {"MPI is not running; make an alpaka::mpi::Environment first"});
        constexpr bool isCuda = std::is_same_v<typename TApi::Tag, TagGpuCudaRt>;
        static bool const takes = numberFromEnvironment("ALPAKA_MPI_DIRECT", reportsSupportFor(isCuda), 0, 1) != 0;
        return takes;
    }

    //! Whether another process can map this memory, as MPI does between the ranks of a machine. Memory from a pool,
    //! such as an executor's, cannot be mapped, and Open MPI 4 crashes on it.
    template<typename TApi>
    bool isShareable(DevUniformCudaHipRt<TApi> const& device, void* memory)
    {
        gpu::stateOf(device).select();
        typename TApi::IpcMemHandle_t handle;
        if(TApi::ipcGetMemHandle(&handle, memory) == TApi::success)
            return true;
        static_cast<void>(TApi::getLastError());
        return false;
    }

    inline bool isShareable(DevCpu const&, void*)
    {
        return true;
    }
}

namespace alpaka::mpi
{
    //! The ranks of a machine take its devices in turn, and share them if there are too few. Throws if there is none.
    template<typename TPlatform>
    requires isPlatform<TPlatform>
    Dev<TPlatform> localDevice(Communicator const& communicator, TPlatform const& platform)
    {
        auto const count = getDevCount(platform);
        return getDevByIdx(platform, count == 0 ? 0 : static_cast<std::size_t>(communicator.nodeRank()) % count);
    }

    //! Whether the device's memory goes to MPI as it is, rather than through pinned host memory.
    //! For a GPU, the environment variable ALPAKA_MPI_DIRECT (0 or 1) overrules what MPI reports.
    template<typename TDev>
    requires isDevice<TDev>
    bool isDirect([[maybe_unused]] TDev const& device)
    {
        if constexpr(detail::DeviceOps<TDev>::isHost)
            return true;
        else
            return detail::mpi::takesMemoryOf(device);
    }
}
