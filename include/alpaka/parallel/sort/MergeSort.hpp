// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The merge sort of the back ends with warps. Each block sorts a tile; then each pass doubles the length of the runs.
//! Values stay out of shared memory: a key carries its value's index, by which the value is fetched last.

#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/range/Elements.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/collective/Slots.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/MergePath.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace alpaka::detail::sorting
{
    //! The tile that a TileBudget allows.
    template<typename TBudget, typename TItems>
    struct MergeShape
    {
        using Items = TItems;
        static constexpr bool fitsKey = sizeof(typename Items::Key) <= TBudget::bytes;
        static constexpr unsigned threads = TBudget::threads;
        //! Odd, so that neighbouring threads use different banks of shared memory.
        static constexpr unsigned items
            = fitsKey ? (lesser<unsigned>(TBudget::bytes / sizeof(typename Items::Key), TBudget::items) - 1) | 1 : 1;
        static constexpr unsigned size = threads * items;
        static constexpr unsigned blocksPerProcessor
            = sizeof(typename Items::Key) <= 4 ? TBudget::blocksPerProcessor : 2;
    };

    //! A thread's part in a tile, which is in shared memory. The thread's consecutive items pass through registers.
    template<typename TShape, typename TAcc, typename TLess>
    class MergeTile
    {
        using Items = typename TShape::Items;
        using Key = typename Items::Key;
        static constexpr unsigned items = TShape::items;

        struct Shared
        {
            Slots<Key, TShape::size> keys;
            std::uint16_t origins[Items::hasValues ? TShape::size : 1];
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
            , m_first(lesser(m_thread * items, size))
        {
            forOwnSlots([&](unsigned slot, unsigned row) { m_keys[row] = in.keys[sourceOf(slot)]; });
            forOwnSlots(
                [&](unsigned slot, unsigned row)
                {
                    m_shared.keys[slot] = m_keys[row];
                    if constexpr(Items::hasValues)
                        m_shared.origins[slot] = static_cast<std::uint16_t>(slot);
                });
            syncBlockThreads(acc);
        }

        ALPAKA_FN_ACC ALPAKA_FN_INLINE void sort()
        {
            sortOwnItems();
            for(unsigned length = items; length < m_size; length *= 2)
                merge(Runs<unsigned>::around(m_thread * items, length, m_size));
        }

        ALPAKA_FN_ACC ALPAKA_FN_INLINE void merge(Runs<unsigned> const& runs)
        {
            unsigned left = runs.leftAt(m_first, &m_shared.keys[0], m_less);
            unsigned right = runs.rightAt(m_first, left);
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
            publish();
        }

        template<typename TSourceOf>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void store(Items const& out, Items const& in, TSourceOf const& sourceOf) const
        {
            forOwnSlots(
                [&](unsigned slot, unsigned)
                {
                    out.keys[slot] = m_shared.keys[slot];
                    if constexpr(Items::hasValues)
                        out.values[slot] = in.values[sourceOf(m_shared.origins[slot])];
                });
        }

    private:
        //! Strided, so that accesses to global memory coalesce.
        template<typename TFunction>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void forOwnSlots(TFunction const& function) const
        {
            ALPAKA_UNROLL()
            for(unsigned row = 0; row != items; ++row)
                if(unsigned const slot = row * TShape::threads + m_thread; slot < m_size)
                    function(slot, row);
        }

        //! Past the end it gives the last key, so the comparator only ever sees real ones.
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE Key keyAt(unsigned slot) const
        {
            return m_shared.keys[lesser(slot, m_size - 1)];
        }

        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned originAt([[maybe_unused]] unsigned slot) const
        {
            if constexpr(Items::hasValues)
                return m_shared.origins[lesser(slot, m_size - 1)];
            else
                return 0;
        }

        //! Odd-even transposition: it swaps only neighbours, and so is stable.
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
                        exchange(m_keys[i], m_keys[i - 1]);
                        exchange(m_origins[i], m_origins[i - 1]);
                    }
            }
            syncBlockThreads(m_acc);
            publish();
        }

        ALPAKA_FN_ACC ALPAKA_FN_INLINE void publish()
        {
            ALPAKA_UNROLL()
            for(unsigned i = 0; i != items; ++i)
                if(m_first + i < m_size)
                {
                    m_shared.keys[m_first + i] = m_keys[i];
                    if constexpr(Items::hasValues)
                        m_shared.origins[m_first + i] = static_cast<std::uint16_t>(m_origins[i]);
                }
            syncBlockThreads(m_acc);
        }

        TAcc const& m_acc;
        TLess const& m_less;
        Shared& m_shared;
        unsigned m_thread;
        unsigned m_size;
        unsigned m_first;
        Slots<Key, items> m_keys;
        unsigned m_origins[items];
    };

    //! Without values, `out` may be `in`.
    template<typename TShape>
    struct SortTiles
    {
        template<typename TAcc, typename TItems, typename TLess>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TItems out, TItems in, std::size_t count, TLess const& less)
            const
        {
            std::size_t const first = std::size_t{getIdx<Grid, Blocks>(acc)[0]} * TShape::size;
            auto const size = static_cast<unsigned>(lesser<std::size_t>(count - first, TShape::size));
            auto const sourceOf = [first](unsigned slot) { return first + slot; };
            MergeTile<TShape, TAcc, TLess> tile{acc, in, size, sourceOf, less};
            tile.sort();
            tile.store(out + first, in, sourceOf);
        }
    };

    //! One pass over `count` items that lie in sorted runs of `length`.
    struct MergePass
    {
        std::size_t length;
        std::size_t count;

        [[nodiscard]] ALPAKA_FN_HOST_ACC Runs<std::size_t> runsAt(std::size_t index) const
        {
            return Runs<std::size_t>::around(index, length, count);
        }
    };

    //! Finds where each tile of the output starts in its first run.
    template<typename TShape>
    struct FindCuts
    {
        template<typename TAcc, typename TKey, typename TLess>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            Span<std::uint32_t> cuts,
            TKey const* keys,
            MergePass pass,
            TLess const& less) const
        {
            for(unsigned const tile : uniformElements(acc, static_cast<unsigned>(cuts.size())))
            {
                std::size_t const first = std::size_t{tile} * TShape::size;
                cuts[tile] = static_cast<std::uint32_t>(pass.runsAt(first).leftAt(first, keys, less));
            }
        }
    };

    template<typename TShape>
    struct MergeTiles
    {
        template<typename TAcc, typename TItems, typename TLess>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            TItems out,
            TItems in,
            Span<std::uint32_t> cuts,
            MergePass pass,
            TLess const& less) const
        {
            unsigned const index = getIdx<Grid, Blocks>(acc)[0];
            std::size_t const first = std::size_t{index} * TShape::size;
            auto const runs = pass.runsAt(first);
            auto const size = static_cast<unsigned>(lesser<std::size_t>(runs.last - first, TShape::size));
            // A comparator that throws leaves the cuts unwritten.
            auto const cutAt = [&](std::size_t place, unsigned tile)
            { return static_cast<std::uint32_t>(runs.possibleLeft(place, cuts[tile])); };
            std::uint32_t const left = cutAt(first, index);
            auto const leftEnd
                = first + size == runs.last ? static_cast<std::uint32_t>(runs.middle) : cutAt(first + size, index + 1);
            unsigned const leftSize = leftShare(left, leftEnd, size);
            auto const right = static_cast<std::uint32_t>(runs.rightAt(first, left));

            auto const sourceOf = [=](unsigned slot) { return slot + (slot < leftSize ? left : right - leftSize); };
            MergeTile<TShape, TAcc, TLess> tile{acc, in, size, sourceOf, less};
            tile.merge({0, leftSize, size});
            tile.store(out + first, in, sourceOf);
        }
    };

    //! For keys too large for shared memory: a thread searches for each item of the output.
    struct MergeInGlobalMemory
    {
        template<typename TAcc, typename TItems, typename TLess>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TItems out, TItems in, MergePass pass, TLess const& less) const
        {
            for(std::size_t const index : uniformElements(acc, static_cast<unsigned>(pass.count)))
            {
                auto const runs = pass.runsAt(index);
                auto const left = runs.leftAt(index, in.keys, less);
                auto const right = runs.rightAt(index, left);
                bool const takesRight
                    = right != runs.last && (left == runs.middle || less(in.keys[right], in.keys[left]));
                out.set(index, in, takesRight ? right : left);
            }
        }
    };

    template<typename TTuning, typename TTag, typename TItems, typename TLess>
    void mergeSortTiles(Executor<TTag> const& executor, TItems const& items, std::size_t count, TLess const& less)
    {
        using Shape = MergeShape<typename TTuning::Merge, TItems>;
        auto const tiles = core::divCeil<std::size_t>(count, Shape::size);
        Spare<TTag, TItems> spare{executor, count};
        TItems in = items;
        TItems out = spare.items();
        if constexpr(isHostTag<TTag>) // if a comparator throws, the later passes must still find real keys
            enqueueCopy(executor, out, in, count);
        if constexpr(Shape::fitsKey)
        {
            // Keys alone can be sorted in place, and are if the last pass then ends at home.
            bool const staysHome = !TItems::hasValues && std::bit_width(tiles - 1) % 2 == 0;
            launchTiles<Shape>(executor, tiles, SortTiles<Shape>{}, staysHome ? in : out, in, count, less);
            if(!staysHome)
                exchange(out, in);
            auto cuts = scratch<std::uint32_t>(executor, tiles);
            for(MergePass pass{Shape::size, count}; pass.length < count; pass.length *= 2, exchange(out, in))
            {
                auto const searchBlocks = core::divCeil<std::size_t>(tiles, Shape::threads);
                launchTiles<Shape>(
                    executor, searchBlocks, FindCuts<Shape>{}, lend(executor, cuts), in.keys, pass, less);
                launchTiles<Shape>(executor, tiles, MergeTiles<Shape>{}, out, in, lend(executor, cuts), pass, less);
            }
        }
        else
            for(MergePass pass{1, count}; pass.length < count; pass.length *= 2, exchange(out, in))
                launchTiles<Shape>(executor, tiles, MergeInGlobalMemory{}, out, in, pass, less);
        if(in.keys != items.keys)
            enqueueCopy(executor, items, in, count);
    }
}
