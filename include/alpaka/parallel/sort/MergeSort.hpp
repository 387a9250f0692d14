// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The merge sort of the back ends with warps. Each block sorts a tile, and then each pass doubles the length of the
//! runs.
//!
//! An inconsistent merge (see MergePath.hpp) is undone, since its input still exists. Such a tile is written as it was
//! read, and such a pass fails, which ends the sort with the items as that pass found them.

#include <alpaka/api/kernel/Idx.hpp>
#include <alpaka/api/kernel/range/Elements.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/sort/Items.hpp>
#include <alpaka/parallel/sort/MergePass.hpp>
#include <alpaka/parallel/sort/MergeTile.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace alpaka::detail::sorting
{
    //! `out` may be `in` if the shape works in place. It also clears the `words` that the passes will use.
    template<typename TShape>
    struct SortTiles
    {
        template<typename TAcc, typename TItems, typename TLess>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            TItems out,
            TItems in,
            std::size_t count,
            Span<std::uint32_t> words,
            TLess const& less) const
        {
            for(unsigned const word : uniformElements(acc, static_cast<unsigned>(words.size())))
                words[word] = 0;
            std::size_t const first = std::size_t{getIdx<Grid, Blocks>(acc)[0]} * TShape::size;
            auto const size = static_cast<unsigned>(min<std::size_t>(count - first, TShape::size));
            auto const sourceOf = [first](unsigned slot) { return first + slot; };
            MergeTile<TShape, TAcc, TLess> tile{acc, in, size, sourceOf, less};
            tile.sort();
            tile.store(out, first, in, sourceOf);
        }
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
                                       : static_cast<std::uint32_t>(pass.runsOf(piece).leftAt(first, keys, less));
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
            bool hasSplits,
            TLess const& less) const
        {
            unsigned const index = getIdx<Grid, Blocks>(acc)[0];
            auto const piece
                = hasSplits ? pass.lookUp(acc, index) : pass.template search<TShape>(acc, index, in.keys, less);
            if(piece.size == 0)
                return;
            auto const sourceOf = [piece](unsigned slot)
            { return slot + (slot < piece.leftSize ? piece.left : piece.right - piece.leftSize); };
            MergeTile<TShape, TAcc, TLess> tile{acc, in, piece.size, sourceOf, less};
            tile.merge({0, piece.leftSize, piece.size});
            tile.store(out, std::size_t{index} * TShape::size, in, sourceOf);
        }
    };

    //! This kernel serves keys that are too large for shared memory. Each item is a piece of its own.
    struct MergeItems
    {
        template<typename TAcc, typename TItems>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, TItems out, TItems in, MergePass<1> pass) const
        {
            for(unsigned const index : uniformElements(acc, static_cast<unsigned>(pass.count)))
                if(auto const piece = pass.lookUp(acc, index); piece.size != 0)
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

    //! A block first sorts `TFactor` tiles of the budget, a power of two, and later merges one.
    template<typename TTuning, typename TBudget, unsigned TFactor, typename TTag, typename TItems, typename TLess>
    void mergePasses(Executor<TTag> const& executor, TItems const& items, std::size_t count, TLess const& less)
    {
        using Shape = MergeShape<TBudget, TItems>;
        using First = MergeShape<TBudget, TItems, TFactor>;
        constexpr bool isDependent = allowDependentLaunch<typename TItems::Key, TLess>;
        constexpr unsigned pieceSize = Shape::fitsKey ? Shape::size : 1;
        auto const tiles = core::divCeil<std::size_t>(count, Shape::size);
        auto const pieces = core::divCeil<std::size_t>(count, pieceSize);
        auto const runs = core::divCeil<std::size_t>(pieces, TFactor);
        auto const passes = static_cast<std::uint32_t>(std::bit_width(runs - 1));
        bool const hasSplits = !Shape::fitsKey || tiles > TTuning::maxSearchingMergeTiles(processorsOf(executor));
        // All memory is allocated first, because a failure between two launches would leave the items in scratch
        // memory.
        AlternateBuffer<TTag, TItems> alternate{executor, count};
        auto splitsAndFailedPass = scratch<std::uint32_t>(executor, pieces + 1);
        Span<std::uint32_t> const words = lend(executor, splitsAndFailedPass);
        TItems in = items;
        TItems out = alternate.items();
        if constexpr(Shape::fitsKey)
        {
            // The tiles are sorted in place if the last pass then ends in the user's array.
            bool const isInPlace = Shape::worksInPlace && passes % 2 == 0;
            launchTiles<First, isDependent>(
                executor, runs, SortTiles<First>{}, isInPlace ? in : out, in, count, words, less);
            if(!isInPlace)
                swapValues(out, in);
        }
        for(MergePass<pieceSize> pass{TFactor, count, 1, words.data(), words.data() + pieces}; pass.number <= passes;
            ++pass.number)
        {
            if(hasSplits)
                launchTiles<typename TTuning::MergeSplits, isDependent>(
                    executor,
                    core::divCeil<std::size_t>(pieces, TTuning::MergeSplits::threads),
                    FindSplits{},
                    in.keys,
                    pass,
                    less);
            if constexpr(Shape::fitsKey)
                launchTiles<Shape, isDependent>(executor, tiles, MergeTiles<Shape>{}, out, in, pass, hasSplits, less);
            else
                launchTiles<Shape, true>(executor, tiles, MergeItems{}, out, in, pass);
            if(pass.number == passes)
                launchTiles<Shape, true>(
                    executor, min<std::size_t>(tiles, processorsOf(executor)), UndoFailedPass{}, out, in, pass);
            pass.piecesPerRun *= 2;
            swapValues(out, in);
        }
        if(in.keys != items.keys)
            enqueueCopy(executor, items, in, count);
    }

    template<typename TTuning, typename TTag, typename TItems, typename TLess>
    void mergeSortTiles(Executor<TTag> const& executor, TItems const& items, std::size_t count, TLess const& less)
    {
        using Large = typename TTuning::LargeMerge;
        if constexpr(sizeof(typename TItems::Key) <= 8)
            if(count / MergeShape<Large, TItems>::size >= TTuning::minLargeMergeTiles(processorsOf(executor)))
                return mergePasses<TTuning, Large, TTuning::largeMergeFactor>(executor, items, count, less);
        mergePasses<TTuning, typename TTuning::Merge, 1>(executor, items, count, less);
    }
}
