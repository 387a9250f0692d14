// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Reductions. Each block or worker reduces a fixed part, and one then reduces their results, so no atomic operation
//! and no timing has a say in the grouping.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/Fold.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Block.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

namespace alpaka::detail
{
    //! Leaves `init` and the block's share of the elements, combined, in `results[block]`.
    //!
    //! If the operator commutes, blocks take tiles in turn and lanes meet once, at the end. If not, each warp takes
    //! one run of `tilesPerBlock` slices, and its lanes meet in every row. Without inputs, a block's tiles are always
    //! consecutive, as the function may read what its neighbours do.
    template<typename TTile>
    struct ReduceTiles
    {
        template<typename TAcc, typename T, typename TOp, typename TFunction, typename... TIns>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            std::size_t count,
            std::size_t tilesPerBlock,
            T* results,
            Partial<T> init,
            TOp const& op,
            TFunction const& function,
            TIns const*... in) const
        {
            constexpr bool commutes = trait::IsCommutative<TOp, T>::value;
            constexpr bool takesTurns = commutes && sizeof...(TIns) != 0;
            auto const at = placeIn<TTile::threads>(acc);
            std::size_t const block = getIdx<Grid, Blocks>(acc)[0];
            std::size_t const sliceSize = at.width * TTile::items;
            std::size_t const share = commutes ? sliceSize : sliceSize * tilesPerBlock;
            std::size_t const turns = takesTurns ? getWorkDiv<Grid, Blocks>(acc)[0] : 1;
            std::size_t const stride = commutes ? turns * TTile::size : sliceSize;
            std::size_t const blockFirst = block * TTile::size * (takesTurns ? 1 : tilesPerBlock);
            std::size_t const first = blockFirst + at.warp * share;
            std::size_t const last = takesTurns ? count : lesser(count, first + stride * tilesPerBlock);

            Partial<T> sum;
            auto const add = [&](auto const& slice)
            {
                if constexpr(sizeof...(TIns) == 0)
                    addRows<commutes>(acc, at, sum, slice, slice.template mapIndices<T>(function), op);
                else
                    addRows<commutes>(acc, at, sum, slice, slice.template map<T>(function, in...), op);
            };
            std::size_t next = first;
            if constexpr(TTile::hasWholePath)
                for(; (TTile::isAligned(in) && ...) && next + sliceSize <= last; next += stride)
                    add(Slice<TTile, TAcc, true>{at, next, last});
            for(; next < last; next += stride)
                add(Slice<TTile, TAcc, false>{at, next, last});

            if(commutes && first < last)
                sum.value = reduceLanes(acc, at, Slice<TTile, TAcc, false>{at, first, last}.lanesIn(0), sum.value, op);
            init.append(acrossWarps(acc, at, busyWarps(at, count - blockFirst, share), sum.value, op).all, op);
            if(at.thread == 0)
                results[block] = init.value;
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

    //! Without inputs, `function` gets the index.
    template<typename TTuning, typename TTag, typename T, typename TOp, typename TFunction, typename... TIns>
    void reduceTiles(
        Executor<TTag> const& executor,
        T* result,
        std::size_t count,
        T const& init,
        TOp const& op,
        TFunction const& function,
        TIns const*... in)
    {
        static_assert(isCombinable<T>, "alpaka: a back end with warps reduces to types of at most 2 KiB");
        using Shape = std::conditional_t<
            sizeof...(TIns) == 0,
            TileOfIndices<TTuning::Reduce::threads>,
            Tile<typename TTuning::Reduce, T, TIns...>>;
        using LastShape = Tile<typename TTuning::Reduce, T, T>;
        Partial<T> const start{init, true};
        auto const tiles = greater<std::size_t>(core::divCeil<std::size_t>(count, Shape::size), 1);
        if(tiles <= TTuning::tilesWorthOneBlock)
            return launchTiles<Shape>(
                executor, 1, ReduceTiles<Shape>{}, count, tiles, result, start, op, function, in...);

        auto const wantedTiles = lesser(
            core::divCeil(tiles, processorsOf(executor) * TTuning::reduceBlocksPerProcessor),
            sizeof...(TIns) == 0 ? TTuning::indexTilesPerBlock : tiles);
        auto const mostBlocks = greater<std::size_t>(TTuning::scratchBytes / sizeof(T), 2);
        auto const tilesPerBlock = greater(wantedTiles, core::divCeil(tiles, mostBlocks));
        auto const blocks = core::divCeil(tiles, tilesPerBlock);
        auto sums = scratch<T>(executor, blocks);
        launchTiles<Shape>(
            executor,
            blocks,
            ReduceTiles<Shape>{},
            count,
            tilesPerBlock,
            sums.data(),
            Partial<T>{},
            op,
            function,
            in...);
        auto const lastTiles = core::divCeil<std::size_t>(blocks, LastShape::size);
        T const* const lastIn = inputOf(executor, sums).data();
        launchTiles<LastShape>(
            executor, 1, ReduceTiles<LastShape>{}, blocks, lastTiles, result, start, op, Identity{}, lastIn);
    }

    //! `total` and `foldChunk(first, last)` of consecutive chunks, combined. No chunk is empty.
    template<typename TTag, typename T, typename TOp, typename TFoldChunk>
    T reduceChunks(std::size_t count, std::size_t leastChunk, T total, TOp const& op, TFoldChunk const& foldChunk)
    {
        auto const chunks = chunksFor<TTag>(count, leastChunk);
        if(chunks == 1)
            return count == 0 ? total : static_cast<T>(op(total, foldChunk(0, count)));
        std::vector<Partial<T>> sums(chunks);
        forEachChunk<TTag>(
            count,
            chunks,
            [foldChunk, sum = sums.data()](std::size_t chunk, std::size_t first, std::size_t last)
            { sum[chunk].value = foldChunk(first, last); });
        for(auto const& sum : sums)
            total = static_cast<T>(op(total, sum.value));
        return total;
    }

    template<typename TTag, typename T, typename TOp, typename TFunction, typename TIn, typename... TIns>
    void reduceSpans(
        Executor<TTag> const& executor,
        T* result,
        T const& init,
        TOp const& op,
        TFunction const& function,
        Span<TIn> in,
        Span<TIns>... more)
    {
        static_assert(std::is_trivially_copyable_v<T>, "alpaka: a reduction needs a trivially copyable result");
        static_assert(
            !(std::is_same_v<TFunction, Identity> && std::is_integral_v<T> && std::is_floating_point_v<TIn>),
            "alpaka::reduce: an integer result would truncate every element; write init as 0.0 or 0.f, not 0");
        (checkSameSize("transformReduce", "the first input", in.size(), more.size()), ...);
        if constexpr(hasWarps<TTag>)
            reduceTiles<TuningOf<TTag>>(executor, result, in.size(), init, op, function, in.data(), more.data()...);
        else
        {
            constexpr auto least
                = std::is_same_v<TFunction, Identity> ? CpuTuning::leastPlainChunk : CpuTuning::leastChunk;
            auto const foldChunk = [=](std::size_t first, std::size_t last)
            { return fold<T>(last - first, op, function, in.data() + first, more.data() + first...); };
            enqueueOnHost(executor, [=] { *result = reduceChunks<TTag>(in.size(), least, init, op, foldChunk); });
        }
    }
}

namespace alpaka
{
    //! Waits, and returns `init` and all `function(in[i]...)`, combined in that order in the type of `init`.
    //! `op` is associative, and need not commute. The same call on the same device gives the same bits.
    template<typename TTag, typename T, typename TOp, typename TFunction, detail::Spannable... TIns>
    T transformReduce(Executor<TTag> const& executor, T init, TOp const& op, TFunction const& function, TIns&&... in)
    {
        static_assert(sizeof...(TIns) != 0, "alpaka::transformReduce: pass the inputs after the function");
        return detail::fetchResult<T>(
            executor,
            [&](T* result)
            { detail::reduceSpans(executor, result, init, op, function, detail::inputOf(executor, in)...); });
    }

    //! `transformReduce` into the one element of `result`, in whose type it combines. It does not wait.
    template<typename TTag, detail::Spannable TResult, typename TOp, typename TFunction, detail::Spannable... TIns>
    void transformReduceInto(
        Executor<TTag> const& executor,
        TResult&& result,
        detail::ElementOf<TResult> const& init,
        TOp const& op,
        TFunction const& function,
        TIns&&... in)
    {
        static_assert(sizeof...(TIns) != 0, "alpaka::transformReduceInto: pass the inputs after the function");
        auto* const address = detail::resultOf("transformReduceInto", executor, std::forward<TResult>(result));
        detail::reduceSpans(
            executor, address, init, op, function, detail::inputOf(executor, std::forward<TIns>(in))...);
    }

    //! `transformReduce` of the elements themselves.
    template<typename TTag, detail::Spannable TIn, typename T, typename TOp = Plus>
    T reduce(Executor<TTag> const& executor, TIn const& in, T init, TOp const& op = {})
    {
        return alpaka::transformReduce(executor, init, op, detail::Identity{}, in);
    }

    //! `reduce` into the one element of `result`, in whose type it combines. It does not wait.
    template<typename TTag, detail::Spannable TResult, detail::Spannable TIn, typename TOp = Plus>
    void reduceInto(
        Executor<TTag> const& executor,
        TResult&& result,
        TIn&& in,
        detail::ElementOf<TResult> const& init,
        TOp const& op = {})
    {
        auto* const address = detail::resultOf("reduceInto", executor, std::forward<TResult>(result));
        detail::reduceSpans(
            executor, address, init, op, detail::Identity{}, detail::inputOf(executor, std::forward<TIn>(in)));
    }
}
