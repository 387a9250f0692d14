// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Runs blocks without fibers, where the LLVM pass has turned a kernel into loops over its threads.

#include <alpaka/backend/cpu/fiber/ThreadSet.hpp>
#include <alpaka/backend/cpu/loops/Markers.hpp>
#include <alpaka/backend/cpu/threads/Threads.hpp>
#include <alpaka/vec/MapIdx.hpp>

#include <cstdint>
#include <exception>
#include <utility>

#if ALPAKA_DETAIL_HAS_LOOPS
namespace alpaka::detail::cpu
{
    //! `TKernel` is a parameter so that the pass can name it.
    template<typename TKernel, typename TAcc, typename TTask, bool TOneElement>
    class BlockLoops
    {
    public:
        //! Returns false, and runs nothing, if the launch needs fibers. After an exception, the other threads finish
        //! their block, and no further block starts.
        static bool run(Launch<TTask> const& launch, IndexRange blocks)
        {
            auto const& workDiv = launch.task.workDiv;
            auto const threads = static_cast<unsigned>(volumeOf(workDiv.m_blockThreadExtent));
            auto const width = static_cast<unsigned>(workDiv.m_blockThreadExtent.x());
            SharedArena arena{0, launch.dynamicSharedBytes};
            std::exception_ptr failure;
            State state{launch.task.call, workDiv, unflatten(blocks.first, workDiv.m_gridBlockExtent), &failure};
            for(auto left = blocks.size(); left != 0 && !failure; --left)
            {
                if(!alpakaLoopsRunBlock(
                       &state,
                       width,
                       threads / width,
                       launch.dynamicSharedBytes != 0 ? arena.dynamicArea() : nullptr,
                       launch.sharedCapacity,
                       reinterpret_cast<void (*)()>(&runThread),
                       lanes,
                       __PRETTY_FUNCTION__))
                    return false;
                advance(state.block, workDiv.m_gridBlockExtent);
            }
            if(failure)
                std::rethrow_exception(failure);
            return true;
        }

    private:
        using Coordinate = Idx<TAcc>;
        using Index = Vec<Dim<TAcc>, Coordinate>;

        static constexpr auto lanes = static_cast<unsigned>(warp::getSizeUpperLimit<TAcc>());

        static_assert(maxBlockThreads == 1024, "the pass has the same limit");

        struct State
        {
            decltype(TTask::call) call;
            WorkDivMembers<Dim<TAcc>, Coordinate> workDiv;
            Index block;
            std::exception_ptr* failure;
        };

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
                Index index = unflatten(alpakaLoopsRow(), rows);
                index.x() = static_cast<Coordinate>(alpakaLoopsColumn());
                return index;
            }
        }

        static void runThread(State const& state) noexcept
        {
            auto const call = state.call;
            auto workDiv = forVariant<TOneElement>(state.workDiv);
            workDiv.m_blockThreadExtent.x() = static_cast<Coordinate>(alpakaLoopsWidth());
            auto& arena = *static_cast<SharedArena*>(alpakaLoopsFiberState());
            TAcc acc{workDiv, state.block, indexInBlock(workDiv.m_blockThreadExtent), arena, nullptr};
            acc.context.ring = static_cast<decltype(acc.context.ring)>(alpakaLoopsFiberState());
            try
            {
                call.template run<TOneElement>(std::as_const(acc));
            }
            catch(...)
            {
                noteFailure(*state.failure);
            }
        }

        [[gnu::cold]] static void noteFailure(std::exception_ptr& failure) noexcept
        {
            if(!failure)
                failure = std::current_exception();
        }
    };

    //! Returns false, and runs nothing, if the launch needs fibers.
    template<typename TAcc, typename TTask>
    bool runAsLoops([[maybe_unused]] Launch<TTask> const& launch, [[maybe_unused]] IndexRange blocks)
    {
        using Kernel = decltype(launch.task.call.kernel);
        if constexpr(TTask::isCooperative || Dim<TAcc>::value == 0)
            return false;
        else
        {
            if constexpr(TTask::hasOneElementVariant)
                if(launch.task.hasOneElementPerThread())
                    return BlockLoops<Kernel, TAcc, TTask, true>::run(launch, blocks);
            if constexpr(TTask::hasGeneralVariant)
                return BlockLoops<Kernel, TAcc, TTask, false>::run(launch, blocks);
            return false;
        }
    }
}
#endif
