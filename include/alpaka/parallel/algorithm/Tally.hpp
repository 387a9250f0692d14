// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a kernel that reduces ends. A short kernel spends most of its time here, so every instruction counts.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Gather.hpp>
#include <alpaka/parallel/collective/Place.hpp>
#include <alpaka/parallel/collective/Slots.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! Where the blocks' values go: to `ofBlocks`, for a second launch. If that is null, `receive` gets `init` and all
    //! of them, combined. Several blocks then need a `gather`, and a thread for each block.
    template<typename T, typename TReceive>
    struct Tally
    {
        T* ofBlocks;
        Gather<T> gather;
        T init;
        TReceive receive;

        //! Every thread calls it once. The block's value is the `value` of lane 0 of its first `warps`, combined.
        ALPAKA_NO_HOST_ACC_WARNING
        template<unsigned TThreads, typename TAcc, typename TOp>
        ALPAKA_FN_ACC void add(TAcc const& acc, Place const& at, unsigned warps, T const& value, TOp const& op) const
        {
            unsigned const block = getIdx<Grid, Blocks>(acc)[0];
            T total = foldWarps<TThreads, 0>(acc, at, warps, value, op);
            GlobalMemoryOf<TAcc>::launchDependents();
            if constexpr(Gather<T>::isPossible)
                if(gather.words != nullptr)
                {
                    unsigned const blocks = getWorkDiv<Grid, Blocks>(acc)[0];
                    if(!gather.arrive(acc, at, block, blocks, total))
                        return;
                    if(at.thread < blocks)
                        total = gather.take(acc, at.thread);
                    total = foldLanes(acc, at, busyLanes(at, blocks), total, op);
                    total = foldWarps<TThreads, 1>(acc, at, busyWarps(at, blocks, at.width), total, op);
                }
            if(at.thread != 0)
                return;
            if(ofBlocks != nullptr)
                ofBlocks[block] = total;
            else
                receive(warps == 0 ? init : static_cast<T>(op(init, total)));
        }

    private:
        //! The result is in thread 0. Each `TUse` has its own shared memory, so one barrier is enough.
        template<unsigned TThreads, std::size_t TUse, typename TAcc, typename TOp>
        ALPAKA_FN_ACC static T foldWarps(TAcc const& acc, Place const& at, unsigned warps, T value, TOp const& op)
        {
            auto& values = declareSharedVar<Slots<T, TThreads / minWarpSizeOf<TAcc>>, TUse>(acc);
            if(at.lane == 0)
                values[at.warp] = value;
            syncBlockThreads(acc);
            if(at.thread != 0)
                return value;
            if(sizeof(T) <= 32 && warps == at.warps)
            {
                ALPAKA_UNROLL()
                for(unsigned warp = 1; warp != at.warps; ++warp)
                    value = static_cast<T>(op(value, values[warp]));
                return value;
            }
            ALPAKA_UNROLL(1)
            for(unsigned warp = 1; warp < warps; ++warp)
                value = static_cast<T>(op(value, values[warp]));
            return value;
        }
    };
}

namespace alpaka
{
    template<typename T, typename TReceive>
    struct IsKernelArgumentTriviallyCopyable<detail::Tally<T, TReceive>> : IsKernelTriviallyCopyable<TReceive>
    {
    };
}
