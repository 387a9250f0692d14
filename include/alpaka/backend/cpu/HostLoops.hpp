// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/contract/HostLoops.hpp>
#include <alpaka/backend/cpu/Launcher.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>

#ifdef ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED
#    include <alpaka/backend/cpu/blocks/OpenMp.hpp>
#    include <alpaka/backend/cpu/threads/OpenMp.hpp>
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::cpu
{
    struct CheckedBlocks;

    //! Loops that the scheduler `TBlocks` shares among its workers.
    template<typename TBlocks>
    struct LoopsOn
    {
        //! The checker must see a kernel, to know which indices are independent.
        static constexpr bool runsForEach = !std::is_same_v<TBlocks, CheckedBlocks>;

        static std::uint64_t workers()
        {
            return TBlocks::workers();
        }

        template<typename TBody>
        static void run(std::uint64_t count, TBody const& body)
        {
            if(count > 1)
                TBlocks::run(count, BlockBody::of(body), {});
            else
                BlockBody::of(body)({0, count});
        }
    };
}

namespace alpaka::detail
{
    template<typename TBlocks, typename TThreads, std::size_t TSharedBytes>
    struct HostLoops<cpu::Launcher<TBlocks, TThreads, TSharedBytes>> : cpu::LoopsOn<TBlocks>
    {
    };

#ifdef ALPAKA_ACC_CPU_B_SEQ_T_OMP2_ENABLED
    //! This back end runs blocks one after another, so its loops take the team that would run a block's threads.
    template<std::size_t TSharedBytes>
    struct HostLoops<cpu::Launcher<cpu::SerialBlocks, cpu::OpenMpThreads, TSharedBytes>>
        : cpu::LoopsOn<cpu::OpenMpBlocks>
    {
    };
#endif
}
