// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The scratch memory through which the blocks of one launch tell each other their totals, and its host side.

#include <alpaka/core/Common.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Notice.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/algorithm/Transform.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! The notices of a launch's tiles, and of each group of `TTuning::groupTiles` tiles. It starts as zeros.
    template<typename TTuning, typename T>
    struct Board
    {
        std::uint64_t* words; //!< Null for a single tile.
        unsigned tiles;

        [[nodiscard]] ALPAKA_FN_HOST_ACC std::uint64_t* takenTiles() const
        {
            return words;
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC Notice<T> ofTile(unsigned tile) const
        {
            return {words + header + std::size_t{tile} * Notice<T>::words};
        }

        [[nodiscard]] ALPAKA_FN_HOST_ACC Notice<T> ofGroup(unsigned group) const
        {
            return ofTile(tiles + group);
        }

        static constexpr std::size_t wordsFor(std::size_t tileCount)
        {
            return header + (tileCount + tileCount / TTuning::groupTiles) * Notice<T>::words;
        }

        //! As many as the scratch memory allows.
        static constexpr std::size_t mostTiles
            = max<std::size_t>(TTuning::scratchBytes / (8 * Notice<T>::words) / (TTuning::groupTiles + 1), 1)
            * TTuning::groupTiles;

    private:
        static constexpr unsigned header = 16; //!< A cache line, so that taking a tile disturbs no reader.
    };

    //! One launch's part of an array. A total passes from each round to the next, in the type `TCarry`.
    template<typename TTuning, typename T, typename TCarry>
    struct Round
    {
        std::size_t first;
        std::size_t last;
        Board<TTuning, T> board;
        TCarry const* carryIn; //!< Null in the first round.
        TCarry* carryOut; //!< Null in the last.
    };

    //! Calls `submit(round)` for as many rounds as `count` elements need with bounded scratch memory: nearly always
    //! one. A kernel clears the board before each, so a Graph can replay the work.
    template<typename TTuning, typename TTile, typename T, typename TCarry, typename TTag, typename TSubmit>
    void inRounds(Executor<TTag> const& executor, std::size_t count, TSubmit const& submit)
    {
        using Part = Round<TTuning, T, TCarry>;
        using Notices = Board<TTuning, T>;
        if(count <= TTile::size)
            return submit(Part{0, count, {nullptr, 1}, nullptr, nullptr});

        auto const tilesFor = [](std::size_t size) { return core::divCeil<std::size_t>(size, TTile::size); };
        // Without forward progress no block may wait for another, so each launch has one tile.
        constexpr bool hasLookBack = ExecutionModel<LauncherOf<TTag>>::hasForwardProgress;
        auto const most = min(count, (hasLookBack ? Notices::mostTiles : 1) * TTile::size);
        auto const boardWords = Notices::wordsFor(tilesFor(most));
        // Two carries follow the board, wherever their alignment allows.
        auto memory = scratch<std::uint64_t>(executor, boardWords + (2 * sizeof(TCarry) + alignof(TCarry)) / 8 + 1);
        auto* const words = outputOf(executor, memory).data();
        auto const boardEnd = reinterpret_cast<std::uintptr_t>(words + boardWords);
        auto* const carries = reinterpret_cast<TCarry*>(core::divCeil(boardEnd, alignof(TCarry)) * alignof(TCarry));

        for(std::size_t first = 0, round = 0; first < count; first += most, ++round)
        {
            auto const last = min(first + most, count);
            if constexpr(hasLookBack)
                transformTiles<TTuning>(executor, Span{words, boardWords}, Zero{});
            submit(Part{
                first,
                last,
                {hasLookBack ? words : nullptr, static_cast<unsigned>(tilesFor(last - first))},
                first == 0 ? nullptr : carries + round % 2,
                last == count ? nullptr : carries + (round + 1) % 2});
        }
    }
}
