// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Prefix scans, in one pass over memory. Within this file, a scan is exclusive if it has an `init`.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Board.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/Fold.hpp>
#include <alpaka/parallel/algorithm/LookBack.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/algorithm/Total.hpp>
#include <alpaka/parallel/algorithm/Unfailing.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    template<typename TTile>
    struct ScanTile
    {
        template<typename TAcc, typename TTuning, typename T, typename TIn, typename TOp>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            Round<TTuning, T, T> const& round,
            T* out,
            TIn const* in,
            Partial<T> const& init,
            TOp const& callersOp) const
        {
            Unfailing<TAcc, TOp> const op{callersOp};
            auto const at = placeIn<TTile::threads>(acc);
            LookBack<TTuning, TTile, T, TAcc> lookBack{acc, at, round.board};
            std::size_t const first = round.first + std::size_t{lookBack.tile()} * TTile::size;
            auto const scanSlice = [&](auto const& slice)
            {
                auto items = slice.template map<T>(Identity{}, in);
                lookBack.prefetch(in + round.first, round.last - round.first);
                T const total = scanRows(acc, at, slice, items, op);
                auto const tiles
                    = lookBack.prefixes(busyWarps(at, round.last - first, at.width * TTile::items), total, op);

                Partial<T> start = round.carryIn == nullptr ? init : Partial<T>{*round.carryIn, true};
                if(at.thread == 0 && lookBack.isLastTile() && round.carryOut != nullptr)
                    *round.carryOut = start.before(tiles.all.value, op);
                start.append(tiles.earlier, op);
                if(start.exists)
                {
                    ALPAKA_UNROLL()
                    for(unsigned item = 0; item != TTile::items; ++item)
                        if(slice.has(item))
                            items[item] = static_cast<T>(op(start.value, items[item]));
                }
                if(init.exists)
                    shiftByOne(acc, at, items, start.value);
                slice.store(out, items);
            };
            visitTile<TTile, TAcc>(at, first, round.last, TTile::isAligned(out) && TTile::isAligned(in), scanSlice);
            op.rethrow();
        }

    private:
        //! Replaces the items by the inclusive scan of the warp's slice, and returns its total.
        template<typename TAcc, typename TSlice, typename T, typename TOp>
        ALPAKA_FN_ACC static T scanRows(
            TAcc const& acc,
            Place const& at,
            TSlice const& slice,
            Slots<T, TTile::items>& items,
            TOp const& op)
        {
            Partial<T> rows;
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TTile::rows; ++row)
            {
                unsigned const lanes = slice.lanesIn(row);
                unsigned const head = row * TTile::pack;
                unsigned const tail = head + TTile::pack - 1;
                if(lanes == 0)
                    continue;
                ALPAKA_UNROLL()
                for(unsigned item = head; item != tail; ++item)
                    items[item + 1]
                        = slice.has(item + 1) ? static_cast<T>(op(items[item], items[item + 1])) : items[item];

                items[tail] = scanLanes(acc, at, lanes, items[tail], op);
                if(slice.has(head))
                    items[tail] = rows.before(items[tail], op);
                if constexpr(TTile::pack != 1)
                {
                    Partial<T> const left{warp::shfl_up(acc, items[tail], 1), true};
                    Partial<T> const earlier = at.lane == 0 ? rows : left;
                    ALPAKA_UNROLL()
                    for(unsigned item = head; item != tail; ++item)
                        if(slice.has(item))
                            items[item] = earlier.before(items[item], op);
                }
                rows = {valueOfLane(acc, items[tail], lanes - 1), true};
            }
            return rows.value;
        }

        //! Makes the warp's inclusive scan exclusive.
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC static void shiftByOne(
            TAcc const& acc,
            Place const& at,
            Slots<T, TTile::items>& items,
            T incoming)
        {
            ALPAKA_UNROLL()
            for(unsigned head = 0; head != TTile::items; head += TTile::pack)
            {
                // The first lane gets the end of this row, which it will need in the next.
                T const left = valueOfLane(acc, items[head + TTile::pack - 1], (at.lane + at.width - 1) % at.width);
                ALPAKA_UNROLL()
                for(unsigned item = head + TTile::pack - 1; item != head; --item)
                    items[item] = items[item - 1];
                items[head] = at.lane == 0 ? incoming : left;
                incoming = left;
            }
        }
    };

    template<typename TTuning, typename TTag, typename T, typename TIn, typename TOp>
    void scanTiles(Executor<TTag> const& executor, Span<T> out, TIn const* in, Partial<T> const& init, TOp const& op)
    {
        static_assert(isCombinable<T>, "alpaka: a back end with warps scans types of at most 2 KiB");
        using Shape = Tile<typename TTuning::Scan, T, TIn>;
        inRounds<TTuning, Shape, T, T>(
            executor,
            out.size(),
            [&](auto const& round)
            {
                launchTiles<Shape, allowDependentLaunch<T, TIn, TOp>>(
                    executor, round.board.tiles, ScanTile<Shape>{}, round, out.data(), in, init, op);
            });
    }

    //! One core's scan of the elements that follow `sum`.
    template<bool TExclusive, typename T, typename TIn, typename TOp>
    void scanRun(std::size_t count, T* out, TIn const* in, T sum, TOp const op)
    {
        auto const combine = [&](T const& a, T const& b) { return static_cast<T>(op(a, b)); };
        std::size_t i = 0;
        // Of the seven operations for four elements, only one waits for the previous four.
        if constexpr(std::is_arithmetic_v<T>)
            for(; i + 4 <= count; i += 4)
            {
                auto const one = static_cast<T>(in[i]);
                auto const two = combine(one, static_cast<T>(in[i + 1]));
                auto const three = combine(two, static_cast<T>(in[i + 2]));
                auto const four = combine(three, static_cast<T>(in[i + 3]));
                T const sums[] = {sum, combine(sum, one), combine(sum, two), combine(sum, three), combine(sum, four)};
                out[i] = sums[!TExclusive];
                out[i + 1] = sums[!TExclusive + 1];
                out[i + 2] = sums[!TExclusive + 2];
                out[i + 3] = sums[!TExclusive + 3];
                sum = sums[4];
            }
        for(; i != count; ++i)
        {
            T const next = combine(sum, static_cast<T>(in[i]));
            out[i] = TExclusive ? sum : next;
            sum = next;
        }
    }

    template<typename TTag, typename T, typename TIn, typename TOp>
    void scanChunks(Span<T> out, TIn const* in, Partial<T> const& init, TOp const& op)
    {
        auto const finish = [&](std::size_t first, std::size_t last, Partial<T> const& earlier)
        {
            if(init.exists)
                return scanRun<true>(last - first, out.data() + first, in + first, earlier.value, op);
            T const sum = out[first] = earlier.before(static_cast<T>(in[first]), op);
            scanRun<false>(last - first - 1, out.data() + first + 1, in + first + 1, sum, op);
        };
        auto const workers = chunksFor<TTag>(out.size(), HostTuning::minPlainChunk);
        if(workers == 1)
            return finish(0, out.size(), init);

        Carrier carrier{out.size(), stageSize<T>(out.size(), workers), init};
        auto const stage = [&](std::size_t first, std::size_t last)
        {
            T const sum = fold<T>(last - first, op, Identity{}, in + first);
            finish(first, last, carrier.pass(first, [&](Partial<T>& total) { total.append(sum, op); }));
        };
        inParallel<TTag>(workers, [&](IndexRange) { carrier.work(stage); });
    }

    template<typename TTag, typename T, typename TIn, typename TOp>
    void scanSpans(Executor<TTag> const& executor, Span<T> out, Span<TIn> in, Partial<T> const& init, TOp const& op)
    {
        checkElementwise(init.exists ? "exclusiveScan" : "inclusiveScan", out, in);
        if(out.empty())
            return;
        if constexpr(!checkTotal<T, std::remove_const_t<TIn>, TOp>())
            return;
        else if constexpr(runsAsKernels<TTag>())
            withTuning(
                executor, [&]<typename TTuning>(TTuning) { scanTiles<TTuning>(executor, out, in.data(), init, op); });
        else
            enqueueOnHost(executor, [=] { scanChunks<TTag>(out, in.data(), init, op); });
    }
}

namespace alpaka
{
    //! `out[i]` becomes `in[0]` to `in[i]`, combined in that order in the type of `out`. `out` may be `in`.
    //! `op` is associative, and need not commute. The same call on the same device gives the same bits.
    template<typename TTag, detail::Spannable TOut, detail::Spannable TIn, typename TOp = Plus>
    void inclusiveScan(Executor<TTag> const& executor, TOut&& out, TIn&& in, TOp const& op = {})
    {
        detail::ContainerGuard const guard{"inclusiveScan", executor, detail::hasStandardContainer<TOut, TIn>};
        detail::scanSpans(
            executor,
            detail::outputOf(executor, std::forward<TOut>(out)),
            detail::inputOf(executor, std::forward<TIn>(in)),
            {},
            op);
    }

    //! As `inclusiveScan`, but `out[i]` becomes `init` and the elements before `in[i]`, combined.
    template<
        typename TTag,
        detail::Spannable TOut,
        detail::Spannable TIn,
        typename TOp = Plus,
        typename TInit = detail::ElementOf<TOut>>
    void exclusiveScan(Executor<TTag> const& executor, TOut&& out, TIn&& in, TInit const& init, TOp const& op = {})
    {
        detail::ContainerGuard const guard{"exclusiveScan", executor, detail::hasStandardContainer<TOut, TIn>};
        detail::scanSpans(
            executor,
            detail::outputOf(executor, std::forward<TOut>(out)),
            detail::inputOf(executor, std::forward<TIn>(in)),
            {detail::initAs<detail::ElementOf<TOut>>("exclusiveScan", init), true},
            op);
    }
}
