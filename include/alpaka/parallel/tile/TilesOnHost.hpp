// SPDX-License-Identifier: MPL-2.0

#pragma once

//! \file
//! forEachTile on a CPU: a worker makes one tile after another.

#include <alpaka/api/host/launch/Submit.hpp>
#include <alpaka/core/IndexRange.hpp>
#include <alpaka/core/Integer.hpp>
#include <alpaka/parallel/team/CoreMembers.hpp>
#include <alpaka/parallel/team/TeamsOnHost.hpp>
#include <alpaka/parallel/tile/CoreTiles.hpp>
#include <alpaka/parallel/tile/Shape.hpp>
#include <alpaka/parallel/tile/TileGrid.hpp>
#include <alpaka/parallel/tile/TileTeam.hpp>

#include <cstddef>
#include <cstdint>

namespace alpaka::detail::tiling
{
    template<typename TSides>
    using CoreTeam = TileTeam<TSides, CoreMembers, CoreTiles>;

    template<typename TShape, typename TTag, typename TExtent, typename TFunction, typename... TArgs>
    void tilesOnHost(
        Executor<TTag> const& executor,
        TExtent const& extent,
        std::size_t scratchBytes,
        TFunction const& function,
        TArgs const&... args)
    {
        withBestSides<Candidates<CoreShapes, TShape>>(
            demandOf(extent, processorsOf(executor), highest<std::size_t>),
            [&]<typename TSides>(TSides)
            {
                using Team = CoreTeam<TSides>;
                TileGrid<TExtent, TSides> const grid{extent};
                auto const visit = [=](IndexRange run, Span<std::byte> scratch, CoreTiles& tiles)
                {
                    for(auto number = run.first; number != run.last; ++number)
                    {
                        Team const team{{}, scratch, tiles};
                        auto const corner = grid.corner(static_cast<std::uint32_t>(number));
                        TeamCall<Team, TExtent, TFunction, TArgs...>::invoke(function, team, corner, args...);
                    }
                };
                using Task = HostTeamsTask<TTag, decltype(visit), CoreTiles>;
                submitLaunch(executor.queue(), Task{grid.count(), scratchBytes, visit});
            });
    }
}
