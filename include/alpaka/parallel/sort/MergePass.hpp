// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! How a pass of the merge sort's kernels is cut into pieces, and how it notices that it is inconsistent.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Bits.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/api/kernel/Warp.hpp>
#include <alpaka/backend/contract/GlobalMemory.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/collective/ThreadCoords.hpp>
#include <alpaka/parallel/sort/MergePath.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::sorting
{
    //! It has `size` items, of which the first `leftSize` start at `left` and the others at `right`.
    //! It is empty if its pass fails there, or if an earlier pass has failed anywhere.
    struct MergePiece
    {
        unsigned size;
        unsigned leftSize;
        std::uint32_t left;
        std::uint32_t right;
    };

    //! One pass over `count` items that lie in sorted runs of `piecesPerRun` pieces, of `TSize` items each.
    //! A piece's split is where it starts in its first run.
    template<unsigned TSize>
    struct MergePass
    {
        //! Every split has this value once an earlier pass has failed. No item has this index.
        static constexpr std::uint32_t noSplit = highest<std::uint32_t>;

        [[nodiscard]] ALPAKA_FN_HOST_ACC Runs<std::size_t> runsOf(unsigned piece) const
        {
            return Runs<std::size_t>::startingAt(
                (piece & ~(2 * piecesPerRun - 1)) * TSize, piecesPerRun * TSize, count);
        }

        //! \pre An earlier launch has left all splits in `splits`.
        template<typename TAcc>
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE MergePiece lookUp(TAcc const& acc, unsigned piece) const
        {
            auto const runs = runsOf(piece);
            bool const isLast = (std::size_t{piece} + 1) * TSize >= runs.last;
            return between(
                acc, piece, splits[piece], isLast ? static_cast<std::uint32_t>(runs.middle) : splits[piece + 1]);
        }

        //! All threads of a block call this, and two warps search for the piece's ends. That saves a launch.
        //! \pre `splits` is all zero, as it is again after a pass that does not fail.
        ALPAKA_NO_HOST_ACC_WARNING
        template<typename TShape, typename TAcc, typename TKey, typename TLess>
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE MergePiece
        search(TAcc const& acc, unsigned piece, TKey const* keys, TLess const& less) const
        {
            static_assert(TShape::threads >= 2 * warp::getSizeUpperLimit<TAcc>());
            auto const self = coordsIn<TShape::threads>(acc);

            // A type of its own: without optimisation, nvcc gives a variable one address in all kernels that have it.
            struct Ends
            {
                std::uint32_t ofWarp[2];
            };

            auto& ends = declareSharedVar<Ends, 0>(acc).ofWarp;
            auto const runs = runsOf(piece);
            auto const index = min((std::size_t{piece} + self.warp) * TSize, runs.last);
            std::uint32_t left = 0;
            if(self.warp < 2)
            {
                bool const hasEnded = GlobalMemoryOf<TAcc>::loadRelaxed(failedPass) != 0;
                left = searchByWarp(acc, self, runs, index, keys, less);
                if(self.lane == 0)
                    ends[self.warp] = hasEnded ? noSplit : left;
            }
            syncBlockThreads(acc);
            if(ends[0] == noSplit || ends[1] == noSplit)
                return {};
            if(self.warp < 2 && self.lane == 0 && index != runs.first && index != runs.last)
                compareWithNeighbour(acc, splits + piece + self.warp, left);
            return between(acc, piece, ends[0], ends[1]);
        }

        std::size_t piecesPerRun;
        std::size_t count;
        std::uint32_t number; //!< Passes are numbered from 1.
        std::uint32_t* splits;
        std::uint32_t* failedPass; //!< The number of the pass that failed, or 0.

    private:
        template<typename TAcc>
        [[nodiscard]] ALPAKA_FN_ACC ALPAKA_FN_INLINE MergePiece
        between(TAcc const& acc, unsigned piece, std::uint32_t left, std::uint32_t leftEnd) const
        {
            if(left == noSplit)
                return {};
            std::size_t const first = std::size_t{piece} * TSize;
            auto const size = static_cast<unsigned>(min<std::size_t>(count - first, TSize));
            if(leftEnd < left || leftEnd - left > size)
            {
                atomicExch(acc, failedPass, number, hierarchy::Blocks{});
                return {};
            }
            return {size, leftEnd - left, left, static_cast<std::uint32_t>(runsOf(piece).rightAt(first, left))};
        }

        //! `Runs::leftAt`, in which each step tries a position for each lane.
        template<typename TAcc, typename TKey, typename TLess>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE static std::uint32_t searchByWarp(
            TAcc const& acc,
            ThreadCoords const& self,
            Runs<std::size_t> const& runs,
            std::size_t index,
            TKey const* keys,
            TLess const& less)
        {
            auto low = runs.possibleLeft(index, runs.first);
            auto high = runs.possibleLeft(index, runs.middle);
            while(low < high)
            {
                auto const step = (high - low) / self.width + 1; // So the last lane tries `high`, or beyond.
                auto const left = low + (self.lane + 1) * step - 1;
                auto const past = warp::ballot(acc, left >= high || runs.isPastSplit(index, left, keys, less));
                low += static_cast<unsigned>(ffs(acc, past) - 1) * step;
                high = min(low + step - 1, high);
            }
            return static_cast<std::uint32_t>(low);
        }

        //! Two blocks search for each split. The first leaves its answer, which the second compares and clears.
        template<typename TAcc>
        ALPAKA_FN_ACC ALPAKA_FN_INLINE void compareWithNeighbour(
            TAcc const& acc,
            std::uint32_t* split,
            std::uint32_t left) const
        {
            if(auto const other = atomicExch(acc, split, left + 1, hierarchy::Blocks{}); other == left + 1)
                atomicExch(acc, split, 0U, hierarchy::Blocks{});
            else if(other != 0)
                atomicExch(acc, failedPass, number, hierarchy::Blocks{});
        }
    };
}
