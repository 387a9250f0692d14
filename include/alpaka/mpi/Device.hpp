// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! A rank's device, and whether MPI can address its memory.

#include <alpaka/api/host/Device.hpp>
#include <alpaka/backend/Enabled.hpp>
#include <alpaka/backend/contract/Interprocess.hpp>
#include <alpaka/core/Environment.hpp>
#include <alpaka/mpi/Communicator.hpp>
#include <alpaka/mpi/Error.hpp>
#include <alpaka/mpi/GpuSupport.hpp>

#include <cstddef>

namespace alpaka::detail::mpi
{
    template<typename TDev>
    bool takesMemoryOf()
    {
        if(!hasStarted())
            fail(MPI_ERR_OTHER, "isDirect", {"MPI is not running; make an alpaka::mpi::Environment first"});
        constexpr auto runtime = InterprocessOps<TDev>::memoryRuntime;
        static bool const takes = numberFromEnvironment("ALPAKA_MPI_DIRECT", reportsSupportFor(runtime), 0, 1) != 0;
        return takes;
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
    bool isDirect(TDev const& /* device */)
    {
        if constexpr(detail::DeviceOps<TDev>::isHost)
            return true;
        else
            return detail::mpi::takesMemoryOf<TDev>();
    }
}
