// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What thread models have in common. A thread model says how the threads of a block run. It has:
//! - the constants `isConcurrent` and `maxThreads`;
//! - the types `ThreadContext`, `Arena` for shared memory, and `Warp`;
//! - a static `usefulThreads()`, the largest block that runs well;
//! - a static `run<TAcc>(launch, blocks)`, which runs every thread of those blocks.

#include <alpaka/api/kernel/WorkDiv.hpp>
#include <alpaka/backend/cpu/TeamBarrier.hpp>
#include <alpaka/backend/cpu/blocks/Blocks.hpp>
#include <alpaka/backend/cpu/parts/SharedMemory.hpp>
#include <alpaka/backend/cpu/parts/ThreadContext.hpp>
#include <alpaka/backend/cpu/parts/VoteResult.hpp>
#include <alpaka/backend/cpu/parts/Warp.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/vec/MapIdx.hpp>
#include <alpaka/vec/Vec.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace alpaka::detail::cpu
{
    //! Everything that the blocks of one launch need.
    template<typename TTask>
    struct Launch
    {
        TTask task;
        std::size_t sharedCapacity;
        std::size_t dynamicSharedBytes;
        TeamBarrier* gridBarrier;
    };

    //! Moves `index` to the start of the next row of `extent`.
    template<typename TDim, typename TIdx>
    ALPAKA_FN_INLINE void advanceRow(Vec<TDim, TIdx>& index, Vec<TDim, TIdx> const& extent)
    {
        index.x() = 0;
        advance<TDim, TIdx, TDim::value - 1>(index, extent);
    }

    //! Calls `visit(index)` for the part `range` of `extent`, in row-major order. Each row is a counted loop, which the
    //! compiler can vectorise.
    template<typename TDim, typename TIdx, typename TVisit>
    ALPAKA_DETAIL_CALLS_KERNEL void forEachIndexIn(IndexRange range, Vec<TDim, TIdx> const& extent, TVisit const& visit)
    {
        auto index = unflatten(range.first, extent);
        if constexpr(TDim::value == 0)
            visit(index);
        else
            while(range.size() != 0)
            {
                auto const length = min(range.size(), static_cast<std::uint64_t>(extent.x() - index.x()));
                auto const rowEnd = static_cast<TIdx>(index.x() + static_cast<TIdx>(length));
                for(TIdx x = index.x(); x < rowEnd; ++x)
                {
                    index.x() = x;
                    visit(index);
                }
                if constexpr(TDim::value == 1)
                    return;
                range.first += length;
                advanceRow(index, extent);
            }
    }

    //! Copies a work division. If `TOneElement`, the compiler sees that each thread has one element.
    template<bool TOneElement>
    ALPAKA_FN_INLINE auto forVariant(auto const& workDiv)
    {
        auto const& [blocks, threads, elements] = workDiv;
        return WorkDivMembers{blocks, threads, TOneElement ? elements.ones() : elements};
    }

    template<auto TFunction, typename... TParameters>
    [[gnu::flatten, gnu::noinline]] void flattened(TParameters... parameters)
    {
        TFunction(parameters...);
    }

    template<auto TFunction, typename... TParameters>
    [[gnu::noinline]] void separate(TParameters... parameters)
    {
        TFunction(parameters...);
    }

    //! Returns `TLoop::run<TOneElement>` in the variant that suits `task`. A call for each element would cost more than
    //! most kernels, so the one-element variant inlines everything. The other does too if `TLoop::gainsFromInlining`.
    template<typename TLoop, typename... TParameters, typename TTask>
    auto variantFor(TTask const& task) -> void (*)(TParameters...)
    {
        if constexpr(TTask::hasOneElementVariant)
            if(task.hasOneElementPerThread())
                return &flattened<&TLoop::template run<true>, TParameters...>;
        if constexpr(TTask::hasOneElementVariant && TLoop::gainsFromInlining)
            return &flattened<&TLoop::template run<false>, TParameters...>;
        else
            return &separate<&TLoop::template run<false>, TParameters...>;
    }

    //! The thread model in which a block is one thread, so barriers do nothing.
    struct OneThread
    {
        static constexpr bool isConcurrent = false;
        static constexpr std::uint64_t maxThreads = 1;

        using Arena = SharedArena;
        using Warp = SingleLaneWarp;

        struct ThreadContext : ThreadContextBase
        {
            static void wait()
            {
            }

            static VoteResult vote(bool predicate)
            {
                return {1, predicate ? 1 : 0, true};
            }
        };

        static std::uint64_t usefulThreads()
        {
            return 1;
        }

        template<typename TAcc, typename TTask>
        static void run(Launch<TTask> const& launch, IndexRange blocks)
        {
            variantFor<BlockLoop<TAcc, TTask>, Launch<TTask> const&, IndexRange>(launch.task)(launch, blocks);
        }

    private:
        template<typename TAcc, typename TTask>
        struct BlockLoop
        {
            using Index = Vec<Dim<TAcc>, Idx<TAcc>>;

            static constexpr bool gainsFromInlining = false;

            template<bool TOneElement>
            static void run(Launch<TTask> const& launch, IndexRange blocks)
            {
                auto const call = launch.task.call;
                auto workDiv = launch.task.workDiv;
                workDiv.m_blockThreadExtent = Index::ones();
                auto* const gridBarrier = launch.gridBarrier;
                SharedArena arena{launch.sharedCapacity, launch.dynamicSharedBytes};
                auto const runBlock = [&](Index const& block) ALPAKA_DETAIL_CALLS_KERNEL
                {
                    TAcc acc{forVariant<TOneElement>(workDiv), block, Index::zeros(), arena, gridBarrier};
                    acc.inGrid = block; // g++ can split the loop at a test of its own counter, such as `i < n`.
                    call.template run<TOneElement>(std::as_const(acc));
                };
                forEachIndexIn(blocks, workDiv.m_gridBlockExtent, runBlock);
            }
        };
    };
}
