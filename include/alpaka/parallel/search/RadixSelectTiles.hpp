// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! The passes of the radix select on the back ends with warps.

#include <alpaka/api/kernel/Atomic.hpp>
#include <alpaka/api/kernel/Barrier.hpp>
#include <alpaka/api/kernel/Fence.hpp>
#include <alpaka/api/kernel/SharedMemory.hpp>
#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/collective/Block.hpp>
#include <alpaka/parallel/search/RadixSelect.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail
{
    //! It starts as zeros, and each pass leaves its counters so.
    struct SelectState
    {
        Cutoff cutoff;
        std::size_t selected;
        unsigned arrivals;
        std::uint64_t counts[selectBins];
    };

    //! The blocks take tiles in turn, and count in shared memory. The last one to finish refines the cut-off.
    template<typename TTile, typename TOrder>
    struct SelectDigit
    {
        template<typename TAcc, typename T>
        ALPAKA_FN_ACC void operator()(TAcc const& acc, SelectState* state, Span<T const> in, SelectPass const& pass)
            const
        {
            Cutoff const cutoff = state->cutoff;
            if(cutoff.isFinal)
                return;
            auto const self = coordsIn<TTile::threads>(acc);
            auto& counts = declareSharedVar<unsigned[selectBins], 0>(acc);
            for(unsigned bin = self.thread; bin < selectBins; bin += TTile::threads)
                counts[bin] = 0;
            syncBlockThreads(acc);

            unsigned const blocks = getWorkDiv<Grid, Blocks>(acc)[0];
            std::size_t const stride = std::size_t{blocks} * TTile::size;
            for(auto first = std::size_t{getIdx<Grid, Blocks>(acc)[0]} * TTile::size; first < in.size();
                first += stride)
                visitTile<TTile, TAcc, Unpacked<TTile>>(
                    self,
                    first,
                    in.size(),
                    TTile::isAligned(in.data()),
                    [&](auto const& warpTile)
                    {
                        count(
                            acc,
                            self,
                            counts,
                            warpTile,
                            in.data(),
                            first + self.warp * self.width * TTile::items,
                            pass,
                            cutoff);
                    });
            syncBlockThreads(acc);

            for(unsigned bin = self.thread; bin < selectBins; bin += TTile::threads)
                if(counts[bin] != 0)
                    atomicAdd(acc, &state->counts[bin], std::uint64_t{counts[bin]}, hierarchy::Blocks{});
            mem_fence(acc, mem_order::release, memory_scope::Device{});
            syncBlockThreads(acc);
            bool const isLast
                = self.thread == 0 && atomicInc(acc, &state->arrivals, blocks - 1, hierarchy::Blocks{}) == blocks - 1;
            mem_fence(acc, mem_order::acquire, memory_scope::Device{});
            if(syncBlockThreadsPredicate<BlockOr>(acc, isLast) != 0)
                refine(acc, self, *state, pass, cutoff);
        }

    private:
        template<typename TAcc, typename TWarpTile, typename T>
        ALPAKA_FN_ACC static void count(
            TAcc const& acc,
            ThreadCoords const& self,
            unsigned* counts,
            TWarpTile const& warpTile,
            T const* in,
            std::size_t first,
            SelectPass const& pass,
            Cutoff const& cutoff)
        {
            auto const items = warpTile.load(in);
            auto const countAll = [&](auto const& binOf)
            {
                ALPAKA_UNROLL()
                for(unsigned item = 0; item != TTile::items; ++item)
                    if(auto const bin = binOf(TOrder::bitsOf(items[item]), item); warpTile.has(item) && bin < pass.bins)
                        atomicAdd(acc, &counts[bin], 1U, hierarchy::Threads{});
            };
            if(pass.isOfIndex)
                countAll(
                    [&](auto bits, unsigned item)
                    {
                        return cutoff.indexBinOf(pass, bits, first + positionOf<typename TWarpTile::Shape>(self, item));
                    });
            else
                countAll([&](auto bits, unsigned) { return cutoff.keyBinOf(pass, bits); });
        }

        template<typename TAcc>
        ALPAKA_FN_ACC static void refine(
            TAcc const& acc,
            ThreadCoords const& self,
            SelectState& state,
            SelectPass const& pass,
            Cutoff const& cutoff)
        {
            constexpr unsigned share = selectBins / TTile::threads;
            static_assert(share * TTile::threads == selectBins);
            std::uint64_t counts[share];
            std::uint64_t own = 0;
            for(unsigned k = 0; k != share; ++k)
            {
                counts[k]
                    = atomicExch(acc, &state.counts[self.thread * share + k], std::uint64_t{0}, hierarchy::Blocks{});
                own += counts[k];
            }
            auto earlier = block::exclusiveScan(acc, own, std::uint64_t{0});
            for(unsigned k = 0; k != share; ++k)
            {
                if(cutoff.liesIn(pass, earlier, counts[k]))
                    state.cutoff = cutoff.refined(pass, self.thread * share + k, earlier, counts[k]);
                earlier += counts[k];
            }
        }
    };

    template<typename TTuning, typename TOrder, typename TTag, typename T>
    void findCutoffTiles(
        Executor<TTag> const& executor,
        SelectState* state,
        Span<T const> in,
        std::size_t k,
        std::size_t room)
    {
        using Shape = Tile<typename TTuning::RadixSelect, T>;
        auto const tiles = core::divCeil<std::size_t>(in.size(), Shape::size);
        // A block counts in 32 bits.
        auto const blocks = min(tiles, max(processorsOf(executor) * Shape::blocksPerProcessor, (in.size() >> 31) + 1));
        forEachSelectPass<T>(
            in.size(),
            k,
            room,
            [&](SelectPass const& pass)
            { launchTiles<Shape, true>(executor, blocks, SelectDigit<Shape, TOrder>{}, state, in, pass); });
    }
}
