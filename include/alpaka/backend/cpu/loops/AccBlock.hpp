// SPDX-License-Identifier: MPL-2.0

#pragma once

#include <alpaka/backend/cpu/loops/BlockLoops.hpp>
#include <alpaka/backend/cpu/parts/FreeAtomics.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>
#include <alpaka/vec/MapIdx.hpp>

#include <type_traits>
#include <utility>

#if ALPAKA_DETAIL_HAS_LOOPS
namespace alpaka::detail::cpu
{
    template<typename TKernel>
    consteval char const* nameWith()
    {
        return __PRETTY_FUNCTION__;
    }

    //! The block that BlockLoops runs of a kernel that takes an accelerator.
    template<typename TAcc, typename TCall, bool TOneElement>
    struct AccBlock
    {
        using Coordinate = Idx<TAcc>;
        using Index = Vec<Dim<TAcc>, Coordinate>;

        static constexpr auto lanes = static_cast<unsigned>(warp::getSizeUpperLimit<TAcc>());
        //! Threads of several elements have loops of their own.
        static constexpr unsigned minWidthWithoutCut = TOneElement ? minWidthBesideGridRows : 0;
        static constexpr char const* name = nameWith<decltype(TCall::kernel)>();
        static constexpr void (*afterVolatileRead)(void const*) = &noteVolatileRead;

        void runThread() const
        {
            auto const ownCall = call;
            auto known = forVariant<TOneElement>(workDiv);
            known.m_blockThreadExtent.x() = static_cast<Coordinate>(alpakaLoopsWidth());
            auto& arena = *static_cast<SharedArena*>(alpakaLoopsFiberState());
            TAcc acc{known, index, indexInBlock(known.m_blockThreadExtent), arena, nullptr};
            acc.context.ring = static_cast<decltype(acc.context.ring)>(alpakaLoopsFiberState());
            ownCall.template run<TOneElement>(std::as_const(acc));
        }

        void advance()
        {
            detail::advance(index, workDiv.m_gridBlockExtent);
        }

        static Index indexInBlock(Index const& extent)
        {
            if constexpr(Dim<TAcc>::value == 1)
                return {static_cast<Coordinate>(alpakaLoopsRank())};
            else if constexpr(Dim<TAcc>::value == 2)
                return {static_cast<Coordinate>(alpakaLoopsRow()), static_cast<Coordinate>(alpakaLoopsColumn())};
            else
            {
                Index rows = extent;
                rows.x() = 1;
                Index thread = unflatten(alpakaLoopsRow(), rows);
                thread.x() = static_cast<Coordinate>(alpakaLoopsColumn());
                return thread;
            }
        }

        TCall call;
        WorkDivMembers<Dim<TAcc>, Coordinate> workDiv;
        Index index;
    };

    template<typename TAcc, bool TOneElement, typename TTask>
    bool runVariantAsLoops(Launch<TTask> const& launch, IndexRange blocks)
    {
        using Block = AccBlock<TAcc, decltype(TTask::call), TOneElement>;
        auto const& workDiv = launch.task.workDiv;
        auto const width = static_cast<unsigned>(workDiv.m_blockThreadExtent.x());
        auto const rows = static_cast<unsigned>(volumeOf(workDiv.m_blockThreadExtent)) / width;
        SharedArena arena{0, launch.dynamicSharedBytes};
        return BlockLoops<Block>::run(
            {launch.task.call, workDiv, unflatten(blocks.first, workDiv.m_gridBlockExtent)},
            blocks.size(),
            {width, rows, launch.dynamicSharedBytes != 0 ? arena.dynamicArea() : nullptr, launch.sharedCapacity});
    }

    //! Returns false, and runs nothing, if the launch needs fibers.
    template<typename TAcc, typename TTask>
    bool runAsLoops([[maybe_unused]] Launch<TTask> const& launch, [[maybe_unused]] IndexRange blocks)
    {
        constexpr bool takesTurns = std::is_same_v<typename TAcc::Arena, SharedArena>; // OpenMP's threads do not.
        if constexpr(takesTurns && !TTask::isCooperative && Dim<TAcc>::value != 0)
        {
            if constexpr(TTask::hasOneElementVariant)
                if(launch.task.hasOneElementPerThread())
                    return runVariantAsLoops<TAcc, true>(launch, blocks);
            if constexpr(TTask::hasGeneralVariant)
                return runVariantAsLoops<TAcc, false>(launch, blocks);
        }
        return false;
    }
}
#endif
