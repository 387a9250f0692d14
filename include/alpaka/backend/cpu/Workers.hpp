// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/Launcher.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>

#ifdef ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED
#    include <alpaka/backend/cpu/blocks/OpenMp.hpp>
#    include <alpaka/backend/cpu/threads/OpenMp.hpp>
#endif

#include <cstddef>

namespace alpaka::detail::cpu
{
    //! The scheduler on which a back end runs plain loops, which have no blocks and threads.
    template<typename TLauncher>
    struct WorkersOf;

    template<typename TBlocks, typename TThreads, std::size_t TSharedBytes>
    struct WorkersOf<Launcher<TBlocks, TThreads, TSharedBytes>> : TBlocks
    {
    };

#ifdef ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED
    template<std::size_t TSharedBytes>
    struct WorkersOf<Launcher<SerialBlocks, OpenMpThreads, TSharedBytes>> : OpenMpBlocks
    {
    };
#endif
}
