// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What one block does in one pass of the radix sort: it orders its tile by one digit in shared memory, and writes
//! each digit's run to its place in the output.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/Radix.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Place.hpp>
#include <alpaka/parallel/collective/Slots.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/Order.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::sorting
{
    //! The tile that a TileBudget allows.
    template<typename TBudget, typename TItems, unsigned TMinWarpSize>
    struct RadixShape
    {
        using Items = TItems;
        using Key = typename Items::Key;

        //! What goes through shared memory with a key: a small value, or a large one's index in the tile.
        static constexpr bool carriesValues = sizeof(typename Items::Value) <= 16;
        using Cargo = std::conditional_t<carriesValues, typename Items::Value, std::uint16_t>;

        static constexpr unsigned registerBytes
            = max<unsigned>(sizeof(Key), 4) + (Items::hasValues ? max<unsigned>(sizeof(Cargo), 4) : 0);
        static constexpr unsigned threads = TBudget::threads;
        static constexpr unsigned items = min(TBudget::bytes / registerBytes, TBudget::items); //!< Of one thread.
        static constexpr unsigned size = threads * items;
        static constexpr unsigned blocksPerProcessor = TBudget::blocksPerProcessor;
        static_assert(threads >= radix && items != 0 && size <= 0x10000);

        struct Shared
        {
            Slots<Key, size> keys;
            Slots<Cargo, Items::hasValues ? size : 1> cargo;
            //! For each warp and digit: first a count, then the next free slot.
            unsigned counters[threads / TMinWarpSize][radix];
            unsigned shifts[radix]; //!< From a digit's slots to its place in the output.
            unsigned tile;
            unsigned position;
        };
    };

    //! A thread's part in that. Each warp holds a consecutive slice of the tile, row by row. Thread `d` also keeps the
    //! accounts of digit `d`. Every thread calls the steps in this order, with barriers as in RadixPass.
    template<typename TShape, typename TOrder, typename TAcc>
    class RadixTile
    {
        using Items = typename TShape::Items;
        using Key = typename TShape::Key;
        using Cargo = typename TShape::Cargo;

    public:
        typename TShape::Shared& shared;
        Place const at;

        //! `position` says which digit of the keys counts.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE RadixTile(TAcc const& acc, unsigned position)
            : shared(*getDynSharedMem<typename TShape::Shared>(acc))
            , at(placeIn<TShape::threads>(acc))
            , m_acc(acc)
            , m_position(position)
        {
            ALPAKA_UNROLL()
            for(unsigned first = 0; first != radix; first += at.width)
                shared.counters[at.warp][first + at.lane] = 0;
            if(at.thread == 0)
                shared.position = position;
        }

        //! A short tile is filled up with keys that stay at its end.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void load(Items const& in, unsigned count)
        {
            if(count == TShape::size)
                loadRows<true>(in, count);
            else
                loadRows<false>(in, count);
        }

        //! Asks the cache for a tile that a later block will load.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void prefetch(Items const& later) const
        {
            prefetchLines(later.keys);
            if constexpr(Items::hasValues && TShape::carriesValues)
                prefetchLines(later.values);
        }

        //! Counting before ranking costs a second look at each key, but later tiles get the counts in good time.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void countDigits()
        {
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TShape::items; ++row)
                increment(shared.counters[at.warp][digitOf(m_keys[row], m_position)]);
        }

        //! How often the caller's digit occurs in the tile.
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned countOfDigit() const
        {
            unsigned count = 0;
            ALPAKA_UNROLL()
            for(unsigned warp = 0; warp != at.warps; ++warp)
                count += shared.counters[warp][at.thread];
            return count;
        }

        //! Shares out the slots of the caller's digit among the warps.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void assignSlots(unsigned firstSlot)
        {
            ALPAKA_UNROLL()
            for(unsigned warp = 0; warp != at.warps; ++warp)
            {
                unsigned const count = shared.counters[warp][at.thread];
                shared.counters[warp][at.thread] = firstSlot;
                firstSlot += count;
            }
        }

        //! Puts each item in its slot. Equal digits keep the order of warps, rows and lanes.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void rank()
        {
            // Read afresh, or nvcc would keep all digits from `countDigits`, and run out of registers.
            unsigned const position = shared.position;
            auto const lowerLanes = (typename TAcc::mask_type{1} << at.lane) - 1;
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TShape::items; ++row)
            {
                unsigned const digit = digitOf(m_keys[row], position);
                auto const ahead = popcount(m_acc, RadixOpsOf<TAcc>::matchByte(m_acc, digit) & lowerLanes);
                unsigned& nextSlot = shared.counters[at.warp][digit];
                unsigned const slot = nextSlot + static_cast<unsigned>(ahead);
                warp::sync(m_acc);
                increment(nextSlot);
                warp::sync(m_acc);
                shared.keys[slot] = m_keys[row];
                if constexpr(Items::hasValues)
                    shared.cargo[slot] = m_cargo[row];
            }
        }

        //! \pre `shared.shifts` is set.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void store(Items const& out, Items const& in, unsigned count) const
        {
            if(count == TShape::size)
            {
                ALPAKA_UNROLL()
                for(unsigned row = 0; row != TShape::items; ++row)
                    storeSlot(out, in, row * TShape::threads + at.thread);
            }
            else
                for(unsigned slot = at.thread; slot < count; slot += TShape::threads)
                    storeSlot(out, in, slot);
        }

    private:
        ALPAKA_FN_ACC ALPAKA_FN_INLINE static unsigned digitOf(Key key, unsigned position)
        {
            return RadixOpsOf<TAcc>::extractByte(TOrder::bitsOf(key), position);
        }

        ALPAKA_FN_ACC ALPAKA_FN_INLINE void increment(unsigned& counter) const
        {
            atomicAdd(m_acc, &counter, 1U, hierarchy::Threads{});
        }

        template<typename T>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void prefetchLines(T const* tile) const
        {
            constexpr unsigned line = 128;
            for(unsigned byte = at.thread * line; byte < TShape::size * sizeof(T); byte += TShape::threads * line)
                GlobalMemoryOf<TAcc>::prefetch(reinterpret_cast<char const*>(tile) + byte);
        }

        template<bool TWhole>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void loadRows(Items const& in, unsigned count)
        {
            unsigned const first = at.warp * at.width * TShape::items + at.lane;
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != TShape::items; ++row)
            {
                std::size_t const index = first + std::size_t{row} * at.width;
                bool const exists = TWhole || first + row * at.width < count;
                m_keys[row] = exists ? in.keys[index] : TOrder::last();
                if constexpr(!TShape::carriesValues)
                    m_cargo[row] = static_cast<Cargo>(index);
                else if constexpr(Items::hasValues)
                    if(exists)
                        m_cargo[row] = in.values[index];
            }
        }

        ALPAKA_FN_ACC ALPAKA_FN_INLINE void storeSlot(Items const& out, Items const& in, unsigned slot) const
        {
            Key const key = shared.keys[slot];
            unsigned const place = slot + shared.shifts[digitOf(key, m_position)];
            out.keys[place] = key;
            if constexpr(!TShape::carriesValues)
                out.values[place] = in.values[shared.cargo[slot]];
            else if constexpr(Items::hasValues)
                out.values[place] = shared.cargo[slot];
        }

        TAcc const& m_acc;
        unsigned m_position;
        Slots<Key, TShape::items> m_keys;
        Slots<Cargo, Items::hasValues ? TShape::items : 1> m_cargo;
    };
}
