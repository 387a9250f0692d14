// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! `copyIf` on the back ends with warps.

#include <alpaka/core/Common.hpp>
#include <alpaka/parallel/algorithm/Call.hpp>
#include <alpaka/parallel/algorithm/GuardedFunction.hpp>
#include <alpaka/parallel/algorithm/LookBack.hpp>
#include <alpaka/parallel/algorithm/Tile.hpp>
#include <alpaka/parallel/algorithm/TileStates.hpp>
#include <alpaka/parallel/collective/Warp.hpp>

#include <cstddef>
#include <type_traits>

namespace alpaka::detail
{
    //! Each warp compacts the items that it keeps into shared memory, and copies them out once it knows how many
    //! precede them.
    template<typename TTile>
    struct CopyIfTile
    {
        //! A portion is short enough to be counted in 32 bits.
        template<typename TAcc, typename TTuning, typename T, typename TPredicate>
        ALPAKA_FN_ACC void operator()(
            TAcc const& acc,
            ScanPortion<TTuning, unsigned, std::size_t> const& portion,
            Span<T> out,
            T const* in,
            TPredicate const& userPredicate) const
        {
            GuardedFunction<TAcc, TPredicate> const predicate{userPredicate};
            auto const self = coordsIn<TTile::threads>(acc);
            LookBack<TTuning, TTile, unsigned, TAcc> lookBack{acc, self, portion.states};
            // Large elements would not fit in shared memory, so the warp keeps pointers to those.
            using Kept = std::conditional_t<(TTile::items > 1), T, T const*>;
            Kept* const kept
                = &declareSharedVar<RawArray<Kept, TTile::size>, 0>(acc)[self.warp * self.width * TTile::items];

            unsigned keptCount = 0;
            std::size_t const first = portion.first + std::size_t{lookBack.tile()} * TTile::size;
            auto const compactWarpTile = [&](auto const& warpTile)
            {
                auto const items = warpTile.load(in);
                lookBack.prefetch(in + portion.first, portion.last - portion.first);
                keptCount = compact(
                    acc,
                    self,
                    warpTile,
                    items,
                    predicate,
                    [&](unsigned rank, unsigned item)
                    {
                        if constexpr(TTile::items > 1)
                            kept[rank] = items[item];
                        else
                            kept[rank] = in + first + self.thread;
                    });
            };
            visitTile<TTile, TAcc>(self, first, portion.last, TTile::isAligned(in), compactWarpTile);

            auto const counts = lookBack.prefixes(self.warps, keptCount, Plus{});
            std::size_t const carry = portion.carryIn == nullptr ? 0 : *portion.carryIn;
            if(self.thread == 0 && lookBack.isLastTile())
                *portion.carryOut = carry + counts.aggregate.value;

            std::size_t const start = min(carry + counts.exclusive.followedBy(0, Plus{}), out.size());
            auto const fitting = static_cast<unsigned>(min<std::size_t>(keptCount, out.size() - start));
            T* const own = out.data() + start;
            for(unsigned rank = self.lane; rank < fitting; rank += self.width)
                if constexpr(TTile::items > 1)
                    own[rank] = kept[rank];
                else
                    own[rank] = *kept[rank];
            predicate.rethrow();
        }

    private:
        //! Calls `keep(rank, item)` for each of the lane's items that passes, and returns how many pass in the warp
        //! tile.
        template<typename TAcc, typename TWarpTile, typename TItems, typename TPredicate, typename TKeep>
        ALPAKA_FN_ACC static unsigned compact(
            TAcc const& acc,
            ThreadCoords const& self,
            TWarpTile const& warpTile,
            TItems const& items,
            TPredicate const& predicate,
            TKeep const& keep)
        {
            unsigned total = 0;
            ALPAKA_UNROLL()
            for(unsigned head = 0; head != TTile::items; head += TTile::pack)
            {
                bool flags[TTile::pack];
                unsigned own = 0;
                ALPAKA_UNROLL()
                for(unsigned k = 0; k != TTile::pack; ++k)
                {
                    flags[k] = warpTile.has(head + k) && predicate(items[head + k]);
                    own += flags[k] ? 1 : 0;
                }
                unsigned const upToOwn = warpInclusiveScan(acc, self, self.width, own, Plus{});
                unsigned rank = total + upToOwn - own;
                ALPAKA_UNROLL()
                for(unsigned k = 0; k != TTile::pack; ++k)
                    if(flags[k])
                        keep(rank++, head + k);
                total += shuffleFrom(acc, upToOwn, self.width - 1);
            }
            return total;
        }
    };

    template<typename TTuning, typename TTag, typename T, typename TPredicate>
    void copyIfTiles(
        Executor<TTag> const& executor,
        Span<T> out,
        std::size_t* count,
        Span<T const> in,
        TPredicate const& predicate)
    {
        using Shape = Tile<typename TTuning::CopyIf, T>;
        static_assert(TileStates<TTuning, unsigned>::maxTiles * Shape::size <= highest<unsigned>);
        forEachPortion<TTuning, Shape, unsigned, std::size_t>(
            executor,
            in.size(),
            [&](auto portion)
            {
                if(portion.carryOut == nullptr)
                    portion.carryOut = count;
                launchTiles<Shape, allowDependentLaunch<T, TPredicate>>(
                    executor, portion.states.tiles, CopyIfTile<Shape>{}, portion, out, in.data(), predicate);
            });
    }
}
