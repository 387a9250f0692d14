// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! Stream compaction, in one pass over memory. The predicate sees each element once.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Error.hpp>
#include <alpaka/parallel/Host.hpp>
#include <alpaka/parallel/algorithm/Board.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Chunks.hpp>
#include <alpaka/parallel/algorithm/LookBack.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/algorithm/Unfailing.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace alpaka::detail
{
    //! Each warp packs what it keeps into shared memory, and copies that out once it knows the count before it.
    template<typename TTile>
    struct CopyIfTile
    {
        //! A round is short enough to count in 32 bits.
        template<typename TAcc, typename TTuning, typename T, typename TPredicate>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            Round<TTuning, unsigned, std::size_t> const& round,
            Span<T> out,
            T const* in,
            TPredicate const& callersPredicate) const
        {
            Unfailing<TAcc, TPredicate> const predicate{callersPredicate};
            auto const at = placeIn<TTile::threads>(acc);
            LookBack<TTuning, TTile, unsigned, TAcc> lookBack{acc, at, round.board};
            // Large elements would not fit in shared memory, so there the warp notes where it found them.
            using Kept = std::conditional_t<(TTile::items > 1), T, T const*>;
            Kept* const kept = &declareSharedVar<Slots<Kept, TTile::size>, 0>(acc)[at.warp * at.width * TTile::items];

            unsigned keptCount = 0;
            std::size_t const first = round.first + std::size_t{lookBack.tile()} * TTile::size;
            auto const packSlice = [&](auto const& slice)
            {
                auto const items = slice.load(in);
                lookBack.prefetch(in + round.first, round.last - round.first);
                keptCount = pack(
                    acc,
                    at,
                    slice,
                    items,
                    predicate,
                    [&](unsigned rank, unsigned item)
                    {
                        if constexpr(TTile::items > 1)
                            kept[rank] = items[item];
                        else
                            kept[rank] = in + first + at.thread;
                    });
            };
            visitTile<TTile, TAcc>(at, first, round.last, TTile::isAligned(in), packSlice);

            auto const counts = lookBack.prefixes(at.warps, keptCount, Plus{});
            std::size_t const carry = round.carryIn == nullptr ? 0 : *round.carryIn;
            if(at.thread == 0 && lookBack.isLastTile())
                *round.carryOut = carry + counts.all.value;

            std::size_t const start = min(carry + counts.earlier.before(0, Plus{}), out.size());
            auto const fitting = static_cast<unsigned>(min<std::size_t>(keptCount, out.size() - start));
            T* const own = out.data() + start;
            for(unsigned rank = at.lane; rank < fitting; rank += at.width)
                if constexpr(TTile::items > 1)
                    own[rank] = kept[rank];
                else
                    own[rank] = *kept[rank];
            predicate.rethrow();
        }

    private:
        //! Calls `keep(rank, item)` for the lane's items that pass, and returns how many do in the whole slice.
        template<typename TAcc, typename TSlice, typename TItems, typename TPredicate, typename TKeep>
        ALPAKA_FN_ACC static unsigned pack(
            TAcc const& acc,
            Place const& at,
            TSlice const& slice,
            TItems const& items,
            TPredicate const& predicate,
            TKeep const& keep)
        {
            unsigned total = 0;
            ALPAKA_UNROLL()
            for(unsigned head = 0; head != TTile::items; head += TTile::pack)
            {
                bool passes[TTile::pack];
                unsigned own = 0;
                ALPAKA_UNROLL()
                for(unsigned k = 0; k != TTile::pack; ++k)
                {
                    passes[k] = slice.has(head + k) && predicate(items[head + k]);
                    own += passes[k] ? 1 : 0;
                }
                unsigned const upToOwn = scanLanes(acc, at, at.width, own, Plus{});
                unsigned rank = total + upToOwn - own;
                ALPAKA_UNROLL()
                for(unsigned k = 0; k != TTile::pack; ++k)
                    if(passes[k])
                        keep(rank++, head + k);
                total += valueOfLane(acc, upToOwn, at.width - 1);
            }
            return total;
        }
    };

    template<typename TTuning, typename TTag, typename T, typename TPredicate>
    void copyIfTiles(
        Executor<TTag> const& executor,
        Span<T> out,
        std::size_t* count,
        Span<T const> in,
        TPredicate const& predicate)
    {
        using Shape = Tile<typename TTuning::CopyIf, T>;
        static_assert(Board<TTuning, unsigned>::mostTiles * Shape::size <= highest<unsigned>);
        inRounds<TTuning, Shape, unsigned, std::size_t>(
            executor,
            in.size(),
            [&](auto round)
            {
                if(round.carryOut == nullptr)
                    round.carryOut = count;
                launchTiles<Shape, allowDependentLaunch<T, TPredicate>>(
                    executor, round.board.tiles, CopyIfTile<Shape>{}, round, out, in.data(), predicate);
            });
    }

    //! Notes which elements pass, and returns how many do.
    template<typename T, typename TPredicate>
    std::size_t judgeRun(std::size_t count, bool* __restrict passes, T const* in, TPredicate const predicate)
    {
        unsigned passed = 0;
        for(std::size_t i = 0; i != count; ++i)
        {
            passes[i] = static_cast<bool>(predicate(in[i]));
            passed += passes[i] ? 1 : 0;
        }
        return passed;
    }

    //! Fills `out` with the first elements that pass.
    template<typename T>
    void packRun(Span<T> out, bool const* passes, T const* in)
    {
        for(T* next = out.begin(); next != out.end(); next += *passes++ ? 1 : 0, ++in)
            if(sizeof(T) <= 32 || *passes) // a needless copy costs less than a mispredicted branch
                *next = *in;
    }

    template<typename TTag, typename T, typename TPredicate>
    std::size_t copyIfChunks(Span<T> out, Span<T const> in, TPredicate const& predicate)
    {
        auto const workers = chunksFor<TTag>(in.size());
        Carrier<std::size_t> carrier{in.size(), min(stageSize<T>(in.size(), workers), HostTuning::tileFlags), 0};
        auto const stage = [&](std::size_t first, std::size_t last)
        {
            bool passes[HostTuning::tileFlags];
            auto const count = judgeRun(last - first, passes, in.data() + first, predicate);
            auto const start = min(carrier.pass(first, [&](std::size_t& total) { total += count; }), out.size());
            packRun(out.slice(start, min(count, out.size() - start)), passes, in.data() + first);
        };
        inParallel<TTag>(workers, [&](IndexRange) { carrier.work(stage); });
        return carrier.total();
    }

    template<typename TTag, typename T, typename TIn, typename TPredicate>
    void copyIfSpans(
        Executor<TTag> const& executor,
        Span<T> out,
        std::size_t* count,
        Span<TIn> in,
        TPredicate const& predicate)
    {
        static_assert(std::is_same_v<T const, TIn>, "alpaka::copyIf: destination and input need one element type");
        checkApart("copyIf", out, in);
        if constexpr(runsAsKernels<TTag>())
            withTuning(
                executor,
                [&]<typename TTuning>(TTuning) { copyIfTiles<TTuning>(executor, out, count, in, predicate); });
        else
            enqueueOnHost(executor, [=] { *count = copyIfChunks<TTag>(out, in, predicate); });
    }
}

namespace alpaka
{
    //! Copies the elements that pass to the front of `out`, in order. Waits, and returns how many passed.
    //! `out` may be shorter than `in`; if they do not all fit, it throws std::length_error once `out` is full.
    template<typename TTag, detail::Spannable TOut, detail::Spannable TIn, typename TPredicate>
    std::size_t copyIf(Executor<TTag> const& executor, TOut&& out, TIn const& in, TPredicate const& predicate)
    {
        auto const destination = detail::outputOf(executor, std::forward<TOut>(out));
        auto const passed = detail::fetchResult<std::size_t>(
            executor,
            [&](std::size_t* count)
            { detail::copyIfSpans(executor, destination, count, detail::inputOf(executor, in), predicate); });
        if(passed > destination.size())
            detail::fail<std::length_error>(
                {"alpaka::copyIf: ",
                 passed,
                 " elements pass, but the destination has ",
                 destination.size(),
                 "; allocate more"});
        return passed;
    }

    //! This form does not wait. The one std::size_t of `count` receives how many passed, whether or not they all fit.
    template<
        typename TTag,
        detail::Spannable TOut,
        detail::Spannable TCount,
        detail::Spannable TIn,
        typename TPredicate>
    void copyIf(Executor<TTag> const& executor, TOut&& out, TCount&& count, TIn&& in, TPredicate const& predicate)
    {
        static_assert(std::is_same_v<detail::ElementOf<TCount>, std::size_t>, "alpaka::copyIf: count in a std::size_t");
        detail::ContainerGuard const guard{"copyIf", executor, detail::hasStandardContainer<TOut, TCount, TIn>};
        detail::copyIfSpans(
            executor,
            detail::outputOf(executor, std::forward<TOut>(out)),
            detail::resultOf("copyIf", executor, std::forward<TCount>(count)),
            detail::inputOf(executor, std::forward<TIn>(in)),
            predicate);
    }
}
