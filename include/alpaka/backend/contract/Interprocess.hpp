// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Optional: what several processes on one machine, such as the ranks of MPI, need to know about a device.

#include <alpaka/api/host/Device.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! The runtime that allocated a device's memory. An MPI library supports each of them separately.
    enum class MemoryRuntime
    {
        Other,
        Cuda,
        Hip
    };

    template<typename TDev>
    struct PortableInterprocessOps
    {
        static constexpr MemoryRuntime memoryRuntime = MemoryRuntime::Other;

        //! Whether MPI can pass this memory of the device to another process on the machine.
        static bool isShareable(TDev const& /* device */, void* /* memory */)
        {
            return DeviceOps<TDev>::isHost;
        }

        //! Tells the back end that so many processes, this one included, run on the same cores of the host. A back end
        //! that computes there should then start only its share of workers.
        static void shareCores(std::size_t /* processes */)
        {
        }
    };

    //! A back end specialises this for its device, and derives from the portable form.
    template<typename TDev>
    struct InterprocessOps : PortableInterprocessOps<TDev>
    {
    };
}
