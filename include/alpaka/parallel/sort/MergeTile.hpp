// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! What one block does in the merge sort: it sorts a tile, or merges two runs, in shared memory. The values stay out of
//! that memory. Each key carries the index of its value, by which the value is fetched at the end.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/collective/RawArray.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/MergePath.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::sorting
{
    //! The tile that a TileBudget allows, or `TFactor` of them.
    template<typename TBudget, typename TItems, unsigned TFactor = 1>
    struct MergeShape
    {
        using Items = TItems;
        static constexpr bool fitsKey = sizeof(typename Items::Key) <= TBudget::bytes;
        static constexpr unsigned itemBytes = sizeof(typename Items::Key) + (Items::hasValues ? 2 : 0);
        //! Small values pass through registers, so that all their loads are in flight at once.
        static constexpr bool holdsValues = Items::hasValues && sizeof(typename Items::Value) <= 8;
        static constexpr bool worksInPlace = !Items::hasValues || holdsValues;
        static constexpr unsigned threads = TBudget::threads * TFactor;
        //! The number is odd, so that neighbouring threads use different banks of shared memory.
        static constexpr unsigned items = (max(min(TBudget::bytes / itemBytes, TBudget::items), 1U) - 1) | 1;
        static constexpr unsigned size = threads * items;
        static constexpr unsigned blocksPerProcessor
            = max((sizeof(typename Items::Key) <= 8 ? TBudget::blocksPerProcessor : 2) / TFactor, 1U);
    };

    //! One thread's share of the work on a tile in shared memory. The thread's consecutive items pass through
    //! registers.
    template<typename TShape, typename TAcc, typename TLess>
    class MergeTile
    {
        using Items = typename TShape::Items;
        using Key = typename Items::Key;
        static constexpr unsigned items = TShape::items;

        struct Shared
        {
            RawArray<Key, TShape::size> keys;
            std::uint16_t origins[Items::hasValues ? TShape::size : 1];
            std::uint16_t splits[TShape::threads]; //!< Where each thread began in the first run.
            unsigned isInconsistent; //!< Later merges still see real keys, so only `store` looks at this flag.
        };

    public:
        //! Slot `i` of the tile gets item `sourceOf(i)`.
        template<typename TSourceOf>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE MergeTile(
            TAcc const& acc,
            Items const& in,
            unsigned size,
            TSourceOf const& sourceOf,
            TLess const& less)
            : m_acc(acc)
            , m_less(less)
            , m_shared(declareSharedVar<Shared, 0>(acc))
            , m_thread(getIdx<Block, Threads>(acc)[0])
            , m_size(size)
            , m_first(min(m_thread * items, size))
        {
            forOwnSlots([&](unsigned slot, unsigned row) { m_keys[row] = in.keys[sourceOf(slot)]; });
            forOwnSlots(
                [&](unsigned slot, unsigned row)
                {
                    m_shared.keys[slot] = m_keys[row];
                    if constexpr(Items::hasValues)
                        m_shared.origins[slot] = static_cast<std::uint16_t>(slot);
                });
            if(m_thread == 0)
                m_shared.isInconsistent = 0;
            syncBlockThreads(acc);
        }

        ALPAKA_FN_ACC ALPAKA_FN_INLINE void sort()
        {
            sortOwnItems();
            for(unsigned threads = 1; threads * items < m_size; threads *= 2)
                merge(Runs<unsigned>::startingAt((m_thread & ~(2 * threads - 1)) * items, threads * items, m_size));
        }

        ALPAKA_FN_ACC ALPAKA_FN_INLINE void merge(Runs<unsigned> const& runs)
        {
            unsigned left = runs.leftAt(m_first, &m_shared.keys[0], m_less);
            unsigned right = runs.rightAt(m_first, left);
            m_shared.splits[m_thread] = static_cast<std::uint16_t>(left);
            Key leftKey = keyAt(left);
            Key rightKey = keyAt(right);
            ALPAKA_UNROLL()
            for(unsigned i = 0; i != items; ++i)
            {
                bool const takesRight = right < runs.last && (left >= runs.middle || m_less(rightKey, leftKey));
                unsigned const taken = takesRight ? right++ : left++;
                m_keys[i] = takesRight ? rightKey : leftKey;
                m_origins[i] = originAt(taken);
                Key const next = keyAt(taken + 1);
                leftKey = takesRight ? leftKey : next;
                rightKey = takesRight ? next : rightKey;
            }
            syncBlockThreads(m_acc);
            if(m_first + items < runs.last && m_shared.splits[m_thread + 1] != left)
                atomicExch(m_acc, &m_shared.isInconsistent, 1U, hierarchy::Threads{});
            storeToShared();
        }

        //! Slot `i` goes to item `first + i` of `target`.
        template<typename TSourceOf>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void store(
            Items const& target,
            std::size_t first,
            Items const& in,
            TSourceOf const& sourceOf) const
        {
            Items const out = target + first;
            if(m_shared.isInconsistent != 0)
            {
                ALPAKA_UNROLL(1)
                for(unsigned slot = m_thread; slot < m_size; slot += TShape::threads)
                    out.set(slot, in, sourceOf(slot));
                return;
            }
            RawArray<typename Items::Value, TShape::holdsValues ? items : 1> values;
            if constexpr(TShape::holdsValues)
            {
                forOwnSlots([&](unsigned slot, unsigned row)
                            { values[row] = in.values[sourceOf(m_shared.origins[slot])]; });
                if(target.values == in.values)
                    syncBlockThreads(m_acc);
            }
            forOwnSlots(
                [&](unsigned slot, [[maybe_unused]] unsigned row)
                {
                    out.keys[slot] = m_shared.keys[slot];
                    if constexpr(TShape::holdsValues)
                        out.values[slot] = values[row];
                    else if constexpr(Items::hasValues)
                        out.values[slot] = in.values[sourceOf(m_shared.origins[slot])];
                });
        }

    private:
        //! Calls `function(slot, row)` for this thread's slots. They are striped, so that accesses to global memory
        //! coalesce.
        template<typename TFunction>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void forOwnSlots(TFunction const& function) const
        {
            if(m_size == TShape::size)
            {
                ALPAKA_UNROLL()
                for(unsigned row = 0; row != items; ++row)
                    function(row * TShape::threads + m_thread, row);
                return;
            }
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != items; ++row)
                if(unsigned const slot = row * TShape::threads + m_thread; slot < m_size)
                    function(slot, row);
        }

        //! Past the end it gives the last key, so the comparator only ever sees real ones.
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE Key keyAt(unsigned slot) const
        {
            return m_shared.keys[min(slot, m_size - 1)];
        }

        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned originAt([[maybe_unused]] unsigned slot) const
        {
            if constexpr(Items::hasValues)
                return m_shared.origins[min(slot, m_size - 1)];
            else
                return 0;
        }

        //! Sorts the thread's items by odd-even transposition, which swaps only neighbours and so is stable.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void sortOwnItems()
        {
            ALPAKA_UNROLL()
            for(unsigned i = 0; i != items; ++i)
            {
                m_keys[i] = keyAt(m_first + i);
                m_origins[i] = m_first + i;
            }
            ALPAKA_UNROLL()
            for(unsigned round = 0; round != items; ++round)
            {
                ALPAKA_UNROLL()
                for(unsigned i = 1 + round % 2; i < items; i += 2)
                    if(m_first + i < m_size && m_less(m_keys[i], m_keys[i - 1]))
                    {
                        swapValues(m_keys[i], m_keys[i - 1]);
                        swapValues(m_origins[i], m_origins[i - 1]);
                    }
            }
            syncBlockThreads(m_acc);
            storeToShared();
        }

        //! The slots past the end are written too, but never read.
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void storeToShared()
        {
            ALPAKA_UNROLL()
            for(unsigned i = 0; i != items; ++i)
            {
                m_shared.keys[m_thread * items + i] = m_keys[i];
                if constexpr(Items::hasValues)
                    m_shared.origins[m_thread * items + i] = static_cast<std::uint16_t>(m_origins[i]);
            }
            syncBlockThreads(m_acc);
        }

        TAcc const& m_acc;
        TLess const& m_less;
        Shared& m_shared;
        unsigned m_thread;
        unsigned m_size;
        unsigned m_first;
        RawArray<Key, items> m_keys;
        unsigned m_origins[items];
    };
}
