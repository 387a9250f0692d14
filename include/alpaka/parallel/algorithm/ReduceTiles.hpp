// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The reduction of arrays on the back ends with warps.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Gather.hpp>
#include <alpaka/parallel/algorithm/Tally.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>

namespace alpaka::detail
{
    //! If the operator commutes, blocks take tiles in turn and lanes meet once, at the end. If not, each warp takes
    //! one run of `tilesPerBlock` slices, and its lanes meet in every row.
    template<typename TTile>
    struct ReduceTiles
    {
        template<typename TAcc, typename T, typename TReceive, typename TOp, typename TFunction, typename... TIns>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            Tally<T, TReceive> const& tally,
            std::size_t count,
            std::size_t tilesPerBlock,
            TOp const& op,
            TFunction const& function,
            TIns const*... in) const
        {
            constexpr bool commutes = trait::IsCommutative<TOp, T>::value;
            auto const at = placeIn<TTile::threads>(acc);
            std::size_t const block = getIdx<Grid, Blocks>(acc)[0];
            std::size_t const blocks = getWorkDiv<Grid, Blocks>(acc)[0];
            std::size_t const sliceSize = at.width * TTile::items;
            std::size_t const share = commutes ? sliceSize : sliceSize * tilesPerBlock;
            std::size_t const stride = commutes ? blocks * TTile::size : sliceSize;
            std::size_t const blockFirst = block * at.warps * share;
            std::size_t const first = blockFirst + at.warp * share;
            std::size_t const last = commutes ? count : min(count, first + share);

            Partial<T> sum;
            auto const add = [&](auto const& slice)
            { addRows<commutes>(acc, at, sum, slice, slice.template map<T>(function, in...), op); };
            std::size_t next = first;
            if constexpr(TTile::hasWholePath)
                for(; (TTile::isAligned(in) && ...) && next + sliceSize <= last; next += stride)
                    add(Slice<TTile, TAcc, true>{at, next, last});
            for(; next < last; next += stride)
                add(Slice<TTile, TAcc, false>{at, next, last});

            if constexpr(commutes)
                sum.value = foldLanes(acc, at, Slice<TTile, TAcc, false>{at, first, last}.lanesIn(0), sum.value, op);
            tally.template add<TTile::threads>(acc, at, busyWarps(at, count - blockFirst, share), sum.value, op);
        }

    private:
        template<bool TCommutes, typename TAcc, typename T, typename TSlice, typename TOp>
        ALPAKA_FN_ACC static void addRows(
            TAcc const& acc,
            Place const& at,
            Partial<T>& sum,
            TSlice const& slice,
            Slots<T, TTile::items> const& items,
            TOp const& op)
        {
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TTile::rows; ++row)
            {
                unsigned const head = row * TTile::pack;
                T pack = items[head];
                ALPAKA_UNROLL()
                for(unsigned item = head + 1; item != head + TTile::pack; ++item)
                    if(slice.has(item))
                        pack = static_cast<T>(op(pack, items[item]));
                if constexpr(TCommutes)
                    sum.append(Partial<T>{pack, slice.has(head)}, op);
                else if(slice.lanesIn(row) != 0)
                    sum.append(reduceLanes(acc, at, slice.lanesIn(row), pack, op), op);
            }
        }
    };

    //! A reduction leaves a `T` of scratch memory for each block.
    template<typename T>
    constexpr std::size_t blocksWithin(std::size_t scratchBytes)
    {
        return max<std::size_t>(scratchBytes / sizeof(T), 2);
    }

    template<
        typename TTuning,
        typename TTag,
        typename TReceive,
        typename T,
        typename TOp,
        typename TFunction,
        typename... TIns>
    void reduceTiles(
        Executor<TTag> const& executor,
        TReceive const& receive,
        std::size_t count,
        T const& init,
        TOp const& op,
        TFunction const& function,
        TIns const*... in);

    //! Calls `submit(tally)`, which launches `blocks` that add to it, and has `receive` get their total.
    template<typename TTuning, typename TTag, typename TReceive, typename T, typename TOp, typename TSubmit>
    void reduceBlocks(
        Executor<TTag> const& executor,
        TReceive const& receive,
        std::size_t blocks,
        T const& init,
        TOp const& op,
        TSubmit const& submit)
    {
        static_assert(isCombinable<T>, "alpaka: a back end with warps reduces to types of at most 2 KiB");
        static_assert(TTuning::singleLaunchBlocks <= TTuning::Reduce::threads);
        using Totals = Tally<T, TReceive>;
        if(blocks == 1)
            return submit(Totals{nullptr, {}, init, receive});
        if constexpr(Gather<T>::isPossible)
            if(blocks <= TTuning::singleLaunchBlocks)
                return withGather<T, TTuning::singleLaunchBlocks>(
                    executor, [&](Gather<T> gather) { submit(Totals{nullptr, gather, init, receive}); });

        auto sums = scratch<T>(executor, blocks);
        submit(Totals{sums.data(), {}, init, receive});
        reduceTiles<TTuning>(executor, receive, blocks, init, op, Identity{}, inputOf(executor, sums).data());
    }

    template<
        typename TTuning,
        typename TTag,
        typename TReceive,
        typename T,
        typename TOp,
        typename TFunction,
        typename... TIns>
    void reduceTiles(
        Executor<TTag> const& executor,
        TReceive const& receive,
        std::size_t count,
        T const& init,
        TOp const& op,
        TFunction const& function,
        TIns const*... in)
    {
        using Shape = Tile<typename TTuning::Reduce, T, TIns...>;
        auto const tiles = max<std::size_t>(core::divCeil<std::size_t>(count, Shape::size), 1);
        auto const mostBlocks
            = min(processorsOf(executor) * TTuning::reduceBlocksPerProcessor, blocksWithin<T>(TTuning::scratchBytes));
        auto const tilesPerBlock = tiles <= TTuning::singleBlockTiles ? tiles : core::divCeil(tiles, mostBlocks);
        auto const blocks = core::divCeil(tiles, tilesPerBlock);
        auto const submit = [&](auto const& tally)
        {
            launchTiles<Shape, allowDependentLaunch<T, TReceive, TOp, TFunction, TIns...>>(
                executor, blocks, ReduceTiles<Shape>{}, tally, count, tilesPerBlock, op, function, in...);
        };
        reduceBlocks<TTuning>(executor, receive, blocks, init, op, submit);
    }
}
