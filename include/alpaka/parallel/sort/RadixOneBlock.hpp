// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The radix sorts that run in one block: of a short array, and of the keys that lie outside their bound.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/collective/Block.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/RadixTile.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::sorting
{
    //! Orders one tile by one digit. Thread `d` calls `placeRun(slot, count)`, which returns where in `out` the run of
    //! digit `d` goes.
    template<typename TShape, typename TAcc, typename TItems, typename TPlaceRun>
    ALPAKA_FN_ACC ALPAKA_FN_INLINE void orderTile(
        TAcc const& acc,
        TItems const& out,
        TItems const& in,
        unsigned size,
        unsigned position,
        TPlaceRun const& placeRun)
    {
        RadixTile<TShape, TAcc> tile{acc, typename TShape::Digits{}[position], core::divCeil(size, +TShape::threads)};
        unsigned const digit = tile.self.thread;
        syncBlockThreads(acc);
        tile.load(in, size);
        tile.countDigits();
        syncBlockThreads(acc);
        unsigned const count = digit < radix ? tile.countOfDigit() : 0;
        unsigned const slot = scanBlock(acc, tile.self, count, 0U, Plus{}).exclusive;
        if(digit < radix)
        {
            tile.assignSlots(slot);
            tile.shared.shifts[digit] = placeRun(slot, count) - slot;
        }
        syncBlockThreads(acc);
        tile.rank();
        syncBlockThreads(acc);
        tile.store(out, in, size);
    }

    //! Runs all passes over an array that fits one tile.
    template<typename TShape>
    struct RadixSortOneTile
    {
        using Items = typename TShape::Items;

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, Items out, Items in, unsigned size) const
        {
            ALPAKA_UNROLL(1)
            for(unsigned position = 0; position != TShape::Digits::count(); ++position)
            {
                orderTile<TShape>(acc, out, in, size, position, [](unsigned slot, unsigned) { return slot; });
                swapValues(out, in);
            }
        }
    };

    //! Finishes a sort by BoundedDigits, whose strays lie among the keys 0 and `top`: it sorts those two ends by all
    //! their bits. Without `hasStrays` it sorts the whole array instead.
    template<typename TShape>
    struct RadixSortStrays
    {
        using Items = typename TShape::Items;
        using Key = typename Items::Key;
        using Digits = typename TShape::Digits;

        template<typename TAcc>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            Items items,
            Items alternate,
            std::size_t count,
            Key top,
            std::uint32_t const* hasStrays) const
        {
            std::size_t first = 0;
            std::size_t last = count;
            std::size_t upperEnd = count;
            if(hasStrays != nullptr)
            {
                if(*hasStrays == 0)
                    return;
                last = std::is_signed_v<Key> ? countBelow(items.keys, count, 1) : 0;
                upperEnd = countBelow(items.keys, count, top);
            }
            ALPAKA_UNROLL(1)
            for(int end = 0; end != 2; ++end)
            {
                if(last - first > 1)
                    sort(acc, items + first, alternate + first, last - first);
                first = upperEnd;
                last = count;
            }
        }

    private:
        //! \pre The keys below `limit` come first.
        ALPAKA_FN_ACC static std::size_t countBelow(Key const* keys, std::size_t count, Key limit)
        {
            std::size_t low = 0;
            while(low != count)
                if(auto const middle = low + (count - low) / 2; keys[middle] < limit)
                    low = middle + 1;
                else
                    count = middle;
            return low;
        }

        //! A byte in which all keys agree takes no pass.
        template<typename TAcc>
        ALPAKA_FN_ACC static void sort(TAcc const& acc, Items const& items, Items const& alternate, std::size_t count)
        {
            unsigned const thread = coordsIn<TShape::threads>(acc).thread;
            std::uint64_t varying = 0;
            for(std::size_t i = thread; i < count; i += TShape::threads)
                varying |= Digits::Order::bitsOf(items.keys[i]) ^ Digits::Order::bitsOf(items.keys[0]);
            varying = block::reduce(acc, varying, [](std::uint64_t a, std::uint64_t b) { return a | b; });

            Items in = items;
            Items out = alternate;
            ALPAKA_UNROLL(1)
            for(unsigned position = 0; position != Digits::count(); ++position)
            {
                if((varying >> 8 * position & 0xff) == 0)
                    continue;
                bool const isOneTile = count <= TShape::size;
                unsigned next = isOneTile ? 0 : startOfDigit(acc, in.keys, count, position);
                auto const placeRun
                    = [&](unsigned slot, unsigned run) { return isOneTile ? slot : (next += run) - run; };
                for(std::size_t first = 0; first < count; first += TShape::size)
                {
                    auto const size = static_cast<unsigned>(min<std::size_t>(count - first, TShape::size));
                    orderTile<TShape>(acc, out, in + first, size, position, placeRun);
                }
                syncBlockThreads(acc);
                swapValues(out, in);
            }
            if(in.keys != items.keys)
                for(std::size_t i = thread; i < count; i += TShape::threads)
                    items.set(i, in, i);
        }

        //! Returns to thread `d` how many keys have a digit below `d`.
        template<typename TAcc>
        ALPAKA_FN_ACC static unsigned startOfDigit(
            TAcc const& acc,
            Key const* keys,
            std::size_t count,
            unsigned position)
        {
            auto const self = coordsIn<TShape::threads>(acc);
            auto& counters = declareSharedVar<unsigned[TShape::threads], 0>(acc);
            counters[self.thread] = 0;
            syncBlockThreads(acc);
            for(std::size_t i = self.thread; i < count; i += TShape::threads)
                atomicAdd(acc, &counters[Digits{}[position].template of<TAcc>(keys[i])], 1U, hierarchy::Threads{});
            syncBlockThreads(acc);
            return scanBlock(acc, self, counters[self.thread], 0U, Plus{}).exclusive;
        }
    };

    template<typename TShape, typename TTag, typename TItems>
    void sortOneTile(Executor<TTag> const& executor, TItems const& items, TItems const& alternate, std::size_t count)
    {
        launchTiles<TShape, true>(
            executor,
            1,
            sharedBytesOf<TShape>(),
            RadixSortOneTile<TShape>{},
            alternate,
            items,
            static_cast<unsigned>(count));
        if constexpr(TShape::Digits::count() % 2 != 0)
            enqueueCopy(executor, items, alternate, count);
    }

    template<typename TShape, typename TTag, typename TItems>
    void sortStrays(
        Executor<TTag> const& executor,
        TItems const& items,
        TItems const& alternate,
        std::size_t count,
        typename TItems::Key top,
        std::uint32_t const* hasStrays)
    {
        launchTiles<TShape, true>(
            executor, 1, sharedBytesOf<TShape>(), RadixSortStrays<TShape>{}, items, alternate, count, top, hasStrays);
    }
}
