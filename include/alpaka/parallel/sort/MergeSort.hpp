// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The merge sort of the back ends with warps. Each block sorts a tile; then each pass doubles the length of the runs.
//! Values stay out of shared memory: a key carries its value's index, by which the value is fetched last.
//!
//! A torn merge is undone, as its input still exists: a torn tile is written as it was read, and a torn pass ends the
//! sort with the items as the pass found them.

#include <alpaka/api/kernel/Atomic.hpp>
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
            = fitsKey ? (min<unsigned>(TBudget::bytes / sizeof(typename Items::Key), TBudget::items) - 1) | 1 : 1;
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
            std::uint16_t cuts[TShape::threads]; //!< Where each thread began in the first run.
            unsigned isTorn; //!< Further merges then still see real keys, so only the last step looks at it.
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
                m_shared.isTorn = 0;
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
            m_shared.cuts[m_thread] = static_cast<std::uint16_t>(left);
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
            if(m_first + items < runs.last && m_shared.cuts[m_thread + 1] != left)
                atomicExch(m_acc, &m_shared.isTorn, 1U, hierarchy::Threads{});
            publish();
        }

        template<typename TSourceOf>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void store(Items const& out, Items const& in, TSourceOf const& sourceOf) const
        {
            if(m_shared.isTorn != 0)
            {
                ALPAKA_UNROLL(1)
                for(unsigned slot = m_thread; slot < m_size; slot += TShape::threads)
                    out.set(slot, in, sourceOf(slot));
                return;
            }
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
            return m_shared.keys[min(slot, m_size - 1)];
        }

        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE unsigned originAt([[maybe_unused]] unsigned slot) const
        {
            if constexpr(Items::hasValues)
                return m_shared.origins[min(slot, m_size - 1)];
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
            auto const size = static_cast<unsigned>(min<std::size_t>(count - first, TShape::size));
            auto const sourceOf = [first](unsigned slot) { return first + slot; };
            MergeTile<TShape, TAcc, TLess> tile{acc, in, size, sourceOf, less};
            tile.sort();
            tile.store(out + first, in, sourceOf);
        }
    };

    //! One pass over `count` items that lie in sorted runs of `length`. Its output is cut into pieces of `TSize`.
    template<unsigned TSize>
    struct MergePass
    {
        //! Stands for every cut once an earlier pass was torn. No item has this index.
        static constexpr std::uint32_t noCut = highest<std::uint32_t>;

        //! `size` items, of which the first `leftSize` start at `left` and the others at `right`.
        struct Piece
        {
            unsigned size;
            unsigned leftSize;
            std::uint32_t left;
            std::uint32_t right;
        };

        [[nodiscard]] ALPAKA_FN_HOST_ACC Runs<std::size_t> runsAt(std::size_t index) const
        {
            return Runs<std::size_t>::around(index, length, count);
        }

        //! The input of a piece. It is empty if this pass is torn here, or an earlier one anywhere.
        template<typename TAcc>
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE Piece pieceAt(TAcc const& acc, unsigned index) const
        {
            std::size_t const first = std::size_t{index} * TSize;
            auto const runs = runsAt(first);
            auto const size = static_cast<unsigned>(min<std::size_t>(runs.last - first, TSize));
            std::uint32_t const left = cuts[index];
            auto const leftEnd = first + size == runs.last ? static_cast<std::uint32_t>(runs.middle) : cuts[index + 1];
            if(left == noCut)
                return {};
            if(leftEnd < left || leftEnd - left > size)
            {
                atomicExch(acc, tornPass, number, hierarchy::Blocks{});
                return {};
            }
            return {size, leftEnd - left, left, static_cast<std::uint32_t>(runs.rightAt(first, left))};
        }

        std::size_t length;
        std::size_t count;
        std::uint32_t number; //!< From 1.
        std::uint32_t* cuts; //!< Where each piece starts in its first run.
        std::uint32_t* tornPass; //!< The number of the pass that was torn, or 0.
    };

    struct FindCuts
    {
        template<typename TAcc, typename TKey, unsigned TSize, typename TLess>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TKey const* keys, MergePass<TSize> pass, TLess const& less) const
        {
            bool const hasEnded = pass.number != 1 && *pass.tornPass != 0;
            for(unsigned const piece :
                uniformElements(acc, static_cast<unsigned>(core::divCeil<std::size_t>(pass.count, TSize))))
            {
                std::size_t const first = std::size_t{piece} * TSize;
                pass.cuts[piece] = hasEnded ? MergePass<TSize>::noCut
                                            : static_cast<std::uint32_t>(pass.runsAt(first).leftAt(first, keys, less));
                if(pass.number == 1 && piece == 0)
                    *pass.tornPass = 0;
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
            MergePass<TShape::size> pass,
            TLess const& less) const
        {
            unsigned const index = getIdx<Grid, Blocks>(acc)[0];
            auto const piece = pass.pieceAt(acc, index);
            if(piece.size == 0)
                return;
            auto const sourceOf = [piece](unsigned slot)
            { return slot + (slot < piece.leftSize ? piece.left : piece.right - piece.leftSize); };
            MergeTile<TShape, TAcc, TLess> tile{acc, in, piece.size, sourceOf, less};
            tile.merge({0, piece.leftSize, piece.size});
            tile.store(out + std::size_t{index} * TShape::size, in, sourceOf);
        }
    };

    //! For keys too large for shared memory, each item is a piece.
    struct MergeItems
    {
        template<typename TAcc, typename TItems>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TItems out, TItems in, MergePass<1> pass) const
        {
            for(unsigned const index : uniformElements(acc, static_cast<unsigned>(pass.count)))
                if(auto const piece = pass.pieceAt(acc, index); piece.size != 0)
                    out.set(index, in, piece.leftSize != 0 ? piece.left : piece.right);
        }
    };

    //! If a pass was torn, brings its input to where `lastPass` would have left the items.
    struct UndoTornPass
    {
        template<typename TAcc, typename TItems, unsigned TSize>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TItems out, TItems in, MergePass<TSize> lastPass) const
        {
            if(std::uint32_t const torn = *lastPass.tornPass; torn != 0 && (lastPass.number - torn) % 2 == 0)
                for(unsigned const index : uniformElements(acc, static_cast<unsigned>(lastPass.count)))
                    out.set(index, in, index);
        }
    };

    template<typename TTuning, typename TTag, typename TItems, typename TLess>
    void mergeSortTiles(Executor<TTag> const& executor, TItems const& items, std::size_t count, TLess const& less)
    {
        using Shape = MergeShape<typename TTuning::Merge, TItems>;
        constexpr bool isDependent = allowDependentLaunch<typename TItems::Key, TLess>;
        constexpr unsigned pieceSize = Shape::fitsKey ? Shape::size : 1;
        auto const tiles = core::divCeil<std::size_t>(count, Shape::size);
        auto const pieces = core::divCeil<std::size_t>(count, pieceSize);
        auto const passes = static_cast<std::uint32_t>(std::bit_width(pieces - 1));
        // All memory comes first: a failure between two launches would leave the items in the spare.
        Spare<TTag, TItems> spare{executor, count};
        auto cutsAndTornPass = scratch<std::uint32_t>(executor, pieces + 1);
        TItems in = items;
        TItems out = spare.items();
        if constexpr(Shape::fitsKey)
        {
            // Keys alone can be sorted in place, and are if the last pass then ends at home.
            bool const staysHome = !TItems::hasValues && passes % 2 == 0;
            launchTiles<Shape, isDependent>(executor, tiles, SortTiles<Shape>{}, staysHome ? in : out, in, count, less);
            if(!staysHome)
                exchange(out, in);
        }
        auto* const cuts = lend(executor, cutsAndTornPass).data();
        for(MergePass<pieceSize> pass{pieceSize, count, 1, cuts, cuts + pieces}; pass.number <= passes; ++pass.number)
        {
            launchTiles<Shape, isDependent>(
                executor, core::divCeil<std::size_t>(pieces, Shape::threads), FindCuts{}, in.keys, pass, less);
            if constexpr(Shape::fitsKey)
                launchTiles<Shape, isDependent>(executor, tiles, MergeTiles<Shape>{}, out, in, pass, less);
            else
                launchTiles<Shape, true>(executor, tiles, MergeItems{}, out, in, pass);
            if(pass.number == passes && pieces > 2) // two pieces share their only cut
                launchTiles<Shape, true>(
                    executor, min<std::size_t>(tiles, processorsOf(executor)), UndoTornPass{}, out, in, pass);
            pass.length *= 2;
            exchange(out, in);
        }
        if(in.keys != items.keys)
            enqueueCopy(executor, items, in, count);
    }
}
