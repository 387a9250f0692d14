// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEachReduce on the back ends with warps.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/GridReduce.hpp>
#include <alpaka/parallel/algorithm/ReduceTiles.hpp>
#include <alpaka/parallel/collective/Partial.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! A block takes `indicesPerThread * threads` consecutive indices. If the operator commutes, a warp combines its
    //! lanes once, at the end. If not, each warp takes consecutive indices, and combines its lanes in every step.
    //! The user's function may need many registers, so the loop itself uses as few as it can.
    template<unsigned TThreads, typename TPosition>
    struct ReduceIndices
    {
        static constexpr unsigned threads = TThreads;
        //! The compiler decides how many registers the function needs.
        static constexpr unsigned blocksPerProcessor = 0;

        TPosition count;
        TPosition indicesPerThread;

        template<typename TAcc, typename T, typename TEpilogue, typename TOp, typename TFunction>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            GridReduce<T, TEpilogue> const& grid,
            TOp const& op,
            TFunction const& function) const
        {
            auto const self = coordsIn<threads>(acc);
            TPosition const blockFirst = getIdx<Grid, Blocks>(acc)[0] * indicesPerThread * threads;
            Partial<T> sum;
            if constexpr(trait::IsCommutative<TOp, T>::value)
            {
                TPosition const last = min(count, blockFirst + indicesPerThread * threads);
                ALPAKA_UNROLL(1)
                for(TPosition i = blockFirst + self.thread; i < last; i += threads)
                    sum.append(static_cast<T>(function(i)), op);
                auto const validThreads = static_cast<unsigned>(min<TPosition>(count - blockFirst, threads));
                sum.value = warpReduce(acc, self, validLanes(self, validThreads), sum.value, op);
                grid.template finish<threads>(acc, self, core::divCeil(validThreads, self.width), sum.value, op);
            }
            else
            {
                TPosition const share = indicesPerThread * self.width;
                TPosition const last = min(count, blockFirst + (self.warp + 1) * share);
                for(TPosition first = blockFirst + self.warp * share; first < last; first += self.width)
                {
                    auto const lanes = static_cast<unsigned>(min<TPosition>(last - first, self.width));
                    T const value = self.lane < lanes ? static_cast<T>(function(first + self.lane)) : zeroed<T>();
                    sum.append(warpAllReduce(acc, self, lanes, value, op), op);
                }
                grid.template finish<threads>(acc, self, validWarps(self, count - blockFirst, share), sum.value, op);
            }
        }
    };

    //! \pre `TPosition` is unsigned, and can hold twice `count`.
    template<
        typename TTuning,
        typename TPosition,
        typename TTag,
        typename TEpilogue,
        typename T,
        typename TOp,
        typename TFunction>
    void reduceIndicesAsKernel(
        Executor<TTag> const& executor,
        TEpilogue const& epilogue,
        std::size_t count,
        T const& init,
        TOp const& op,
        TFunction const& function)
    {
        using Kernel = ReduceIndices<TTuning::Reduce::threads, TPosition>;
        constexpr auto maxBlocks = min(TTuning::maxBlocksPerLaunch, blocksWithin<T>(TTuning::indexScratchBytes));
        auto const tiles = max<std::size_t>(core::divCeil<std::size_t>(count, Kernel::threads), 1);
        auto const targetBlocks = processorsOf(executor) * TTuning::reduceBlocksPerProcessor;
        auto const indicesPerThread
            = max(min(core::divCeil(tiles, targetBlocks), TTuning::indicesPerThread), core::divCeil(tiles, maxBlocks));
        auto const blocks = core::divCeil(tiles, indicesPerThread);
        Kernel const kernel{static_cast<TPosition>(count), static_cast<TPosition>(indicesPerThread)};
        auto const submit = [&](auto const& grid)
        {
            launchTiles<Kernel, allowDependentLaunch<T, TEpilogue, TOp, TFunction>>(
                executor, blocks, kernel, grid, op, function);
        };
        reduceBlocks<TTuning>(executor, epilogue, blocks, init, op, submit);
    }
}
