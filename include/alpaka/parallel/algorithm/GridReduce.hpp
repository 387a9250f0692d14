// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The last step of a reduction kernel, from one value in each warp to the result. A short kernel spends most of its
//! time here, so every instruction counts.

#include <alpaka/api/host/launch/KernelTraits.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/backend/contract/ExecutionModel.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/BlockAggregates.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/collective/ThreadCoords.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! If `partials` is set, each block writes its aggregate there for a second launch. Otherwise this launch calls
    //! `epilogue` with the combination of `init` and all aggregates. A grid of several blocks then needs `aggregates`,
    //! and at least as many threads in a block as there are blocks.
    template<typename T, typename TEpilogue>
    struct GridReduce
    {
        T* partials;
        BlockAggregates<T> aggregates;
        T init;
        TEpilogue epilogue;

        //! Every thread of the block calls this once. Lane 0 of each of the first `warps` warps supplies a `value`.
        ALPAKA_NO_HOST_ACC_WARNING
        template<unsigned TThreads, typename TAcc, typename TOp>
        ALPAKA_FN_ACC void finish(
            TAcc const& acc,
            ThreadCoords const& self,
            unsigned warps,
            T const& value,
            TOp const& op) const
        {
            unsigned const block = getIdx<Grid, Blocks>(acc)[0];
            T total = reduceWarps<TThreads, 0>(acc, self, warps, value, op);
            GlobalMemoryOf<TAcc>::launchDependents();
            if constexpr(BlockAggregates<T>::isPossible)
                if(aggregates.words != nullptr)
                {
                    unsigned const blocks = getWorkDiv<Grid, Blocks>(acc)[0];
                    if(!aggregates.arrive(acc, self, block, blocks, total))
                        return;
                    if(self.thread < blocks)
                        total = aggregates.consume(acc, self.thread);
                    total = warpReduce(acc, self, validLanes(self, blocks), total, op);
                    total = reduceWarps<TThreads, 1>(acc, self, validWarps(self, blocks, self.width), total, op);
                }
            if(self.thread != 0)
                return;
            if(partials != nullptr)
                partials[block] = total;
            else
                epilogue(warps == 0 ? init : static_cast<T>(op(init, total)));
        }

    private:
        //! Returns the combination of the warps' values in thread 0. Each `TUse` has its own shared memory, so one
        //! barrier is enough.
        template<unsigned TThreads, std::size_t TUse, typename TAcc, typename TOp>
        ALPAKA_FN_ACC static T reduceWarps(
            TAcc const& acc,
            ThreadCoords const& self,
            unsigned warps,
            T value,
            TOp const& op)
        {
            auto& values = declareSharedVar<RawArray<T, TThreads / minWarpSizeOf<TAcc>>, TUse>(acc);
            if(self.lane == 0)
                values[self.warp] = value;
            syncBlockThreads(acc);
            if(self.thread != 0)
                return value;
            if(sizeof(T) <= 32 && warps == self.warps)
            {
                ALPAKA_UNROLL()
                for(unsigned warp = 1; warp != self.warps; ++warp)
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
    template<typename T, typename TEpilogue>
    struct IsKernelArgumentTriviallyCopyable<detail::GridReduce<T, TEpilogue>> : IsKernelTriviallyCopyable<TEpilogue>
    {
    };
}
