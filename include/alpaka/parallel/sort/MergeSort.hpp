// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The merge sort of the back ends with warps. Each block sorts a tile, and then each pass doubles the length of the
//! runs.
//!
//! An inconsistent merge (see MergePath.hpp) is undone, since its input still exists. Such a tile is written as it was
//! read, and such a pass fails, which ends the sort with the items as that pass found them.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/range/Elements.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/MergePath.hpp>
#include <alpaka/parallel/sort/MergeTile.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace alpaka::detail::sorting
{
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
        //! Every split has this value once an earlier pass has failed. No item has this index.
        static constexpr std::uint32_t noSplit = highest<std::uint32_t>;

        //! A piece has `size` items, of which the first `leftSize` start at `left` and the others at `right`.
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

        //! Returns the input of a piece. It is empty if this pass fails here, or if an earlier one has failed anywhere.
        template<typename TAcc>
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE Piece pieceAt(TAcc const& acc, unsigned index) const
        {
            std::size_t const first = std::size_t{index} * TSize;
            auto const runs = runsAt(first);
            auto const size = static_cast<unsigned>(min<std::size_t>(runs.last - first, TSize));
            std::uint32_t const left = splits[index];
            auto const leftEnd
                = first + size == runs.last ? static_cast<std::uint32_t>(runs.middle) : splits[index + 1];
            if(left == noSplit)
                return {};
            if(leftEnd < left || leftEnd - left > size)
            {
                atomicExch(acc, failedPass, number, hierarchy::Blocks{});
                return {};
            }
            return {size, leftEnd - left, left, static_cast<std::uint32_t>(runs.rightAt(first, left))};
        }

        std::size_t length;
        std::size_t count;
        std::uint32_t number; //!< Passes are numbered from 1.
        std::uint32_t* splits; //!< Where each piece starts in its first run.
        std::uint32_t* failedPass; //!< The number of the pass that failed, or 0.
    };

    struct FindSplits
    {
        template<typename TAcc, typename TKey, unsigned TSize, typename TLess>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TKey const* keys, MergePass<TSize> pass, TLess const& less) const
        {
            bool const hasEnded = pass.number != 1 && *pass.failedPass != 0;
            for(unsigned const piece :
                uniformElements(acc, static_cast<unsigned>(core::divCeil<std::size_t>(pass.count, TSize))))
            {
                std::size_t const first = std::size_t{piece} * TSize;
                pass.splits[piece] = hasEnded
                                       ? MergePass<TSize>::noSplit
                                       : static_cast<std::uint32_t>(pass.runsAt(first).leftAt(first, keys, less));
                if(pass.number == 1 && piece == 0)
                    *pass.failedPass = 0;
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

    //! This kernel serves keys that are too large for shared memory. Each item is a piece of its own.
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

    //! If a pass has failed, this copies its input to where `lastPass` would have left the items.
    struct UndoFailedPass
    {
        template<typename TAcc, typename TItems, unsigned TSize>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TItems out, TItems in, MergePass<TSize> lastPass) const
        {
            if(std::uint32_t const failed = *lastPass.failedPass; failed != 0 && (lastPass.number - failed) % 2 == 0)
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
        // All memory is allocated first, because a failure between two launches would leave the items in scratch
        // memory.
        AlternateBuffer<TTag, TItems> alternate{executor, count};
        auto splitsAndFailedPass = scratch<std::uint32_t>(executor, pieces + 1);
        TItems in = items;
        TItems out = alternate.items();
        if constexpr(Shape::fitsKey)
        {
            // Keys without values can be sorted in place. They are if the last pass then ends in the user's array.
            bool const isInPlace = !TItems::hasValues && passes % 2 == 0;
            launchTiles<Shape, isDependent>(executor, tiles, SortTiles<Shape>{}, isInPlace ? in : out, in, count, less);
            if(!isInPlace)
                swapValues(out, in);
        }
        auto* const splits = lend(executor, splitsAndFailedPass).data();
        for(MergePass<pieceSize> pass{pieceSize, count, 1, splits, splits + pieces}; pass.number <= passes;
            ++pass.number)
        {
            launchTiles<Shape, isDependent>(
                executor, core::divCeil<std::size_t>(pieces, Shape::threads), FindSplits{}, in.keys, pass, less);
            if constexpr(Shape::fitsKey)
                launchTiles<Shape, isDependent>(executor, tiles, MergeTiles<Shape>{}, out, in, pass, less);
            else
                launchTiles<Shape, true>(executor, tiles, MergeItems{}, out, in, pass);
            if(pass.number == passes && pieces > 2) // Two pieces share their only split, and so cannot disagree.
                launchTiles<Shape, true>(
                    executor, min<std::size_t>(tiles, processorsOf(executor)), UndoFailedPass{}, out, in, pass);
            pass.length *= 2;
            swapValues(out, in);
        }
        if(in.keys != items.keys)
            enqueueCopy(executor, items, in, count);
    }
}
