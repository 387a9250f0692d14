// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/Interprocess.hpp>
#include <alpaka/backend/cpu/Device.hpp>
#include <alpaka/backend/cpu/System.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/core/Integer.hpp>

#include <cstddef>
#include <cstdint>

template<>
struct alpaka::detail::InterprocessOps<alpaka::DevCpu> : PortableInterprocessOps<DevCpu>
{
    static void shareCores(std::size_t processes)
    {
        // A process that has its cores to itself needs no limit. OpenMP may even have bound its first thread to one.
        cpu::coreShare() = processes == 1 ? UINT64_MAX : max<std::size_t>(cpu::usableCores() / processes, 1);
    }
};
