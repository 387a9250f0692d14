// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEachReduce on the back ends with warps.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/ReduceTiles.hpp>
#include <alpaka/parallel/algorithm/Tally.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! A block takes `rounds` consecutive indices for each thread. If the operator commutes, lanes meet once, at the
    //! end. If not, each warp takes one run, and its lanes meet in every round.
    //! The function may be long, so the loop keeps as few registers from it as it can.
    template<unsigned TThreads, typename TPosition>
    struct ReduceIndices
    {
        static constexpr unsigned threads = TThreads;
        static constexpr unsigned blocksPerProcessor = 0; //!< The compiler knows the function's needs.

        TPosition count;
        TPosition rounds;

        template<typename TAcc, typename T, typename TReceive, typename TOp, typename TFunction>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            Tally<T, TReceive> const& tally,
            TOp const& op,
            TFunction const& function) const
        {
            auto const at = placeIn<threads>(acc);
            TPosition const blockFirst = getIdx<Grid, Blocks>(acc)[0] * rounds * threads;
            Partial<T> sum;
            if constexpr(trait::IsCommutative<TOp, T>::value)
            {
                TPosition const last = min(count, blockFirst + rounds * threads);
                ALPAKA_UNROLL(1)
                for(TPosition i = blockFirst + at.thread; i < last; i += threads)
                    sum.append(static_cast<T>(function(i)), op);
                auto const busy = static_cast<unsigned>(min<TPosition>(count - blockFirst, threads));
                sum.value = foldLanes(acc, at, busyLanes(at, busy), sum.value, op);
                tally.template add<threads>(acc, at, core::divCeil(busy, at.width), sum.value, op);
            }
            else
            {
                TPosition const share = rounds * at.width;
                TPosition const last = min(count, blockFirst + (at.warp + 1) * share);
                for(TPosition first = blockFirst + at.warp * share; first < last; first += at.width)
                {
                    auto const lanes = static_cast<unsigned>(min<TPosition>(last - first, at.width));
                    T const value = at.lane < lanes ? static_cast<T>(function(first + at.lane)) : blank<T>();
                    sum.append(reduceLanes(acc, at, lanes, value, op), op);
                }
                tally.template add<threads>(acc, at, busyWarps(at, count - blockFirst, share), sum.value, op);
            }
        }
    };

    //! `TPosition` is unsigned, and holds twice `count`.
    template<
        typename TTuning,
        typename TPosition,
        typename TTag,
        typename TReceive,
        typename T,
        typename TOp,
        typename TFunction>
    void reduceIndicesAsKernel(
        Executor<TTag> const& executor,
        TReceive const& receive,
        std::size_t count,
        T const& init,
        TOp const& op,
        TFunction const& function)
    {
        using Kernel = ReduceIndices<TTuning::Reduce::threads, TPosition>;
        constexpr auto mostBlocks = min(TTuning::maxBlocksPerLaunch, blocksWithin<T>(TTuning::indexScratchBytes));
        auto const tiles = max<std::size_t>(core::divCeil<std::size_t>(count, Kernel::threads), 1);
        auto const plenty = processorsOf(executor) * TTuning::reduceBlocksPerProcessor;
        auto const rounds
            = max(min(core::divCeil(tiles, plenty), TTuning::indicesPerThread), core::divCeil(tiles, mostBlocks));
        auto const blocks = core::divCeil(tiles, rounds);
        Kernel const kernel{static_cast<TPosition>(count), static_cast<TPosition>(rounds)};
        auto const submit = [&](auto const& tally)
        {
            launchTiles<Kernel, allowDependentLaunch<T, TReceive, TOp, TFunction>>(
                executor, blocks, kernel, tally, op, function);
        };
        reduceBlocks<TTuning>(executor, receive, blocks, init, op, submit);
    }
}
